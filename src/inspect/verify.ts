// `verify` over a folder: each file by its content, and then against what names, neighbours and manifests say.

import { STATE_FILE } from "../files/checkpoint/state.ts";
import { FileError, notFound } from "../files/file-error.ts";
import { isOrWasTable, SAVED_MODEL_PREFIX } from "../files/find/checkpoints.ts";
import type { ShardPath } from "../files/find/dataset-info.ts";
import { expectsRecords, lossesOf, mayBeRecords } from "../files/find/datasets.ts";
import {
  DATA_SHARD,
  hasRecordsName,
  hasSafetensorsName,
  hasTellingEnding,
  type NameGroup,
} from "../files/find/names.ts";
import { baseName, childPath, parentOf } from "../files/io/paths.ts";
import { CHUNKED_MODEL_FILE, MODEL_FILES, WARM_UP_FILE } from "../files/saved-model/open.ts";
import { METADATA_FILE, SPEC_FILE } from "../files/snapshot/layout.ts";
import { checkpointIn, stateFault } from "./checkpoint.ts";
import type { Context } from "./context.ts";
import { type DataError, faultOf, isDataError, wrongKind } from "./faults.ts";
import type { Findings } from "./findings.ts";
import { statedShards } from "./folder.ts";
import { identifyItem, itemsOf } from "./identify.ts";
import { type Place, placeAt } from "./place.ts";
import { savedModelIn } from "./saved-model.ts";
import { snapshotIn } from "./snapshot.ts";
import type { Subject } from "./subject.ts";

/** The usual names of a V1 checkpoint. PyTorch Lightning uses them too. */
const V1_NAME = /\.ckpt(-\d+)?(-\d{5}-of-\d{5})?$/;

/** What else TensorFlow puts beside a model's `variables` folder. */
const MODEL_PARTS = ["assets", "fingerprint.pb", "keras_metadata.pb"];

/** What a file should be, by its name or its neighbours, if it is something else. */
async function expectedOf(item: Subject, group: NameGroup | undefined, context: Context): Promise<string | undefined> {
  const { kind, foreign, place } = item;
  const { finder } = place.root;
  const name = baseName(place.path);
  if (hasSafetensorsName(name)) return kind === "safetensors" ? undefined : "a safetensors file";
  const isElse = (foreign && foreign !== "device") || item.message || item.fault;
  const mustHoldRecords = name === baseName(WARM_UP_FILE) || hasRecordsName(name);
  if (isElse && (mustHoldRecords || (group && (await expectsRecords(finder, parentOf(place.path), group)))))
    return "a TFRecord file";
  if (name.endsWith(".meta") && foreign !== "protobuf" && (foreign || kind === "empty")) {
    const isOurs = name.includes(".ckpt") || (await finder.open(place.path.replace(/meta$/, "index")));
    return isOurs ? "a MetaGraphDef" : undefined;
  }
  if (!foreign) return undefined;
  if (DATA_SHARD.test(name)) return "a whole checkpoint";
  // Other programs keep messages of their own types in such files, so only what is no message at all is a fault.
  if (/\.pb(txt)?$/.test(name)) return foreign === "suspect" || foreign === "binary" ? "a message" : undefined;
  if (foreign === "suspect") return V1_NAME.test(name) || name.endsWith(".index") ? "a checkpoint" : undefined;
  return V1_NAME.test(name) && (await isOrWasTable(finder.directory, place.path, context.limits))
    ? "a checkpoint"
    : undefined;
}

/** Checks a file that stands among others, which may well be those of other programs. */
export async function verifyItem(
  item: Subject,
  group: NameGroup | undefined,
  findings: Findings,
  context: Context,
): Promise<void> {
  const { foreign, place, folder } = item;
  if (folder) return verifyTree(folder, findings, context);
  try {
    const expected = await expectedOf(item, group, context);
    const isSuspect = foreign === "suspect" && (expected || !hasTellingEnding(place.path));
    if (expected && !isSuspect) throw item.fault ?? wrongKind(expected, item);
    if (!foreign || isSuspect) await item.verify(findings);
    else if (item.kind !== "part") findings.skip(place);
  } catch (error) {
    findings.fault(faultOf(error), place);
  }
}

/** A fault for each file that the others in a folder call for, and that is not there. */
async function* lossesIn(folder: Place, names: readonly string[], context: Context): AsyncGenerator<DataError> {
  const { root, path } = folder;
  const { finder } = root;
  for (const group of await finder.groups(path)) {
    const losses = lossesOf(path, group.set);
    if (losses.length > 0 && (hasSafetensorsName(group.names[0]) || (await mayBeRecords(finder, path, group))))
      yield* losses;
  }
  const hasModel = MODEL_FILES.some((name) => names.includes(name)) || names.includes(CHUNKED_MODEL_FILE);
  const hasVariables = (): Promise<unknown> => finder.open(childPath(path, `${SAVED_MODEL_PREFIX}.index`));
  if (!hasModel && names.some((name) => MODEL_PARTS.includes(name)) && (await hasVariables()))
    yield notFound(childPath(path, MODEL_FILES[0]));
  // A run's folder is named by a number, and a distributed snapshot has its chunks.
  if (
    names.includes(SPEC_FILE) &&
    !names.includes(METADATA_FILE) &&
    names.some((name) => /^(\d+|chunks)$/.test(name))
  ) {
    yield notFound(childPath(path, METADATA_FILE));
  }
  const state = names.includes(STATE_FILE) && (await stateFault(folder, context));
  // A checkpoint that lacks one of its own files reports that itself. So does a `checkpoint` file that starts as one should.
  const isOfState = state instanceof FileError && baseName(state.file ?? "") === STATE_FILE;
  if (isOfState && !(await identifyItem(placeAt(root, childPath(path, STATE_FILE)), context)).fault) yield state;
}

/** Checks what is right inside one folder. Gives the shards whose numbers of records are stated. */
async function verifyFolder(
  folder: Place,
  files: readonly string[],
  findings: Findings,
  context: Context,
): Promise<ShardPath[]> {
  const { root, path } = folder;
  const { finder } = root;
  const report = (error: unknown): undefined => void findings.fault(faultOf(error), folder);
  const names = await finder.names(path);

  for (const identify of [savedModelIn, snapshotIn]) {
    await identify(folder, context)
      .then((whole) => whole?.verify(findings))
      .catch(report);
  }
  // A `checkpoint` file may lead to a checkpoint in another folder, and one without a name is hidden.
  const listing = await finder.listing(path);
  const latest =
    (listing.has(STATE_FILE) || listing.has(".index")) && (await checkpointIn(folder, context).catch(faultOf));

  const groups = new Map((await finder.groups(path)).flatMap((group) => group.names.map((name) => [name, group])));
  for (const place of await itemsOf(folder, files)) {
    if (!findings.isClaimed(root, place.path))
      await verifyItem(await identifyItem(place, context), groups.get(baseName(place.path)), findings, context);
  }
  if (latest && !isDataError(latest)) await latest.verify(findings).catch(report);

  for await (const loss of lossesIn(folder, names, context)) findings.fault(loss, folder);
  return (await statedShards(folder).catch(report)) ?? [];
}

/** Checks everything in a folder, at any depth. A folder that several links lead to is checked once. */
export async function verifyTree({ root, path: start }: Place, findings: Findings, context: Context): Promise<void> {
  const seen = new Set<string>();
  const stated: ShardPath[][] = [];
  for await (const { path, id, files } of root.finder.walk(start, (error, folder) =>
    findings.fault(error, placeAt(root, folder)),
  )) {
    if (seen.has(id)) continue;
    seen.add(id);
    const folder = placeAt(root, path);
    stated.push(
      (await verifyFolder(folder, files, findings, context).catch((error) => findings.fault(faultOf(error), folder))) ??
        [],
    );
  }
  // At the end, since a template may put the shards in folders below.
  for (const { path, length } of stated.flat()) {
    const place = { ...placeAt(root, path), length };
    if (await root.finder.open(path).catch(faultOf)) findings.checkLength(place);
    else findings.fault(notFound(path), place);
  }
}
