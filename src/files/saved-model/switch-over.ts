// A SavedModel has no one file that names its version, so replacing it can take several steps.
import { sameBytes } from "../../wire/bytes.ts";
import type { Claim } from "../io/claim.ts";
import { currentBytes } from "../io/versions.ts";
import { MODEL_FILES } from "./open-saved-model.ts";

/** TensorFlow hashes the graph and the variables' index into it, and loads a model without it. */
const FINGERPRINT = "fingerprint.pb";
const SET_ASIDE = ".earlier";

/** Undefined stands for no file. */
type Content = Uint8Array | undefined;

/** What differs between the model in a directory and the new one. */
export interface Differences {
  files: Map<string, Content>;
  /** The new graph, unless that one is there already. */
  graph: Uint8Array | undefined;
  hasOtherValues: boolean;
}

/**
 * Makes the new model the current one. If more than one part differs, the graph is set aside meanwhile, so that nobody
 * loads a mix. A failure puts back what was there.
 */
export async function switchOver(
  claim: Claim,
  { files, graph, hasOtherValues }: Differences,
  index: { path: string; publish(): Promise<void> },
): Promise<void> {
  const [binary, text] = MODEL_FILES;
  const earlier: [string, Content][] = [];

  /** Gives a file this content, unless it has it. Each step is noted first, as one that fails may still have landed. */
  async function change(path: string, bytes: Content, steps = earlier): Promise<void> {
    const before = await currentBytes(claim.directory, path);
    if (before && bytes ? sameBytes(before, bytes) : before === bytes) return;
    steps.push([path, before]);
    await (bytes ? claim.put(path, bytes) : claim.remove(path));
  }

  /** It stops at a step that fails, since the graph must not come back beside files that are not its own. */
  async function undo(): Promise<void> {
    for (const [path, bytes] of earlier.toReversed()) await change(path, bytes, []);
  }

  const present = MODEL_FILES.filter((path) => claim.seen(path));
  const setsAside = files.size + Number(!!graph) + Number(hasOtherValues) > 1;
  const kept = new Map(graph ? [[binary, graph]] : present.map((path) => [path, claim.seen(path)]));
  try {
    await change(FINGERPRINT, undefined);
    // The binary file hides the text one, so it goes last.
    for (const path of setsAside ? present.toReversed() : []) {
      await change(path + SET_ASIDE, claim.seen(path));
      await change(path, undefined);
    }
    for (const [path, bytes] of files) await change(path, bytes);
    earlier.push([index.path, claim.seen(index.path)]);
    await index.publish();
    for (const [path, bytes] of graph || setsAside ? kept : []) await change(path, bytes);
    if (graph) await change(text, undefined);
  } catch (error) {
    await undo().catch(() => {});
    throw error;
  }
  for (const path of MODEL_FILES) await change(path + SET_ASIDE, undefined).catch(() => {});
}
