// A folder that TensorFlow.js loads: `model.json`, and the weights in shards.

import { encodeUtf8 } from "../../wire/bytes.ts";
import { isPlainObject } from "../../wire/kinds.ts";
import { crc32c } from "../checksums.ts";
import { FileError, isDamage } from "../file-error.ts";
import type { AbortOptions } from "../io/abort.ts";
import { blocksOf, dataViewOf } from "../io/buffers.ts";
import { findFile, listNames, type WritableDirectory } from "../io/directory.ts";
import type { Step } from "../io/journal.ts";
import { replacing } from "../io/replace.ts";
import { readJson } from "../io/source.ts";
import type { TfjsParts } from "./to-tfjs.ts";

/** The file that names the version. */
export const TFJS_MODEL_FILE = "model.json";

/** Browsers cache files of up to this size. */
const SHARD_BYTES = 0x400000;

/** The shards of the model that is there. Keras gives the same name to another kind of file, which must not be lost. */
async function earlierShards(directory: WritableDirectory, options: AbortOptions): Promise<string[]> {
  const file = await findFile(directory, TFJS_MODEL_FILE, options);
  if (!file) return [];
  const json = await readJson(file, options).catch((error) => (isDamage(error) ? undefined : Promise.reject(error)));
  if (!isPlainObject(json) || !Array.isArray(json.weightsManifest)) {
    const reason = "expected a model of TensorFlow.js to replace, found another file (remove it first)";
    throw new FileError("EXISTS", reason, { file: TFJS_MODEL_FILE });
  }
  const listed = new Set(json.weightsManifest.flatMap((group) => group?.paths));
  return (await listNames(directory, "", options)).filter((name) => name.endsWith(".bin") && listed.has(name));
}

/**
 * Replaces the model in a directory, and gives the names of its shards. A shard's name holds its checksum. So the
 * earlier model is whole until `model.json` changes, and no cache can pair one model with another's weights.
 */
export function writeTfjs(directory: WritableDirectory, model: TfjsParts, options: AbortOptions): Promise<string[]> {
  const { weights, weightSpecs, isAsync: _, ...description } = model;
  const count = Math.ceil(weights.reduce((size, { length }) => size + length, 0) / SHARD_BYTES);
  async function* parts(): AsyncGenerator<Uint8Array> {
    yield* weights;
  }
  return replacing(directory, TFJS_MODEL_FILE, options, async (replacement) => {
    const earlier = await earlierShards(directory, options);
    const steps: Step[] = [];
    for await (const shard of blocksOf(parts(), SHARD_BYTES, 0)) {
      const checksum = (crc32c(dataViewOf(shard), 0, shard.length) >>> 0).toString(16).padStart(8, "0");
      steps.push(await replacement.put(`shard${steps.length + 1}of${count}-${checksum}.bin`, [shard], TFJS_MODEL_FILE));
    }
    const paths = steps.map(({ path }) => path);
    const json = JSON.stringify({ ...description, weightsManifest: [{ paths, weights: weightSpecs }] });
    steps.push(await replacement.put(TFJS_MODEL_FILE, [encodeUtf8(json)]));
    await replacement.commit([...steps, ...earlier.flatMap((path) => (paths.includes(path) ? [] : { path }))]);
    return paths;
  });
}
