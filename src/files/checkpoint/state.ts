// The text file `checkpoint`, which lists the checkpoints of a folder and names the latest.

import { CheckpointState } from "../../messages/files/checkpoint-state.ts";
import { fromText } from "../../reflect/text/from-text.ts";
import { toText } from "../../reflect/text/to-text.ts";
import { encodeUtf8 } from "../../wire/bytes.ts";
import { inFile } from "../file-error.ts";
import type { AbortOptions } from "../io/abort.ts";
import type { Directory, WritableDirectory } from "../io/directory.ts";
import { baseName, joinPath, parentOf } from "../io/paths.ts";
import { replacing } from "../io/replace.ts";
import type { ReadOptions } from "../io/source.ts";
import { currentBytes } from "../io/versions.ts";

/** The state file's name. */
export const STATE_FILE = "checkpoint";

/** A path as a state file holds it, from any system. */
export interface StoredPath {
  isAbsolute: boolean;
  /** How many folders it goes up before its names. */
  climbs: number;
  names: string[];
}

/** Splits a stored path, and resolves its `.` and `..`. */
export function parseStored(stored: string): StoredPath {
  const path: StoredPath = { isAbsolute: /^([a-z]:)?[/\\]|^\w+:\/\//i.test(stored), climbs: 0, names: [] };
  for (const name of stored.split(/[/\\]/)) {
    if (name === "..") path.climbs += path.names.pop() === undefined ? 1 : 0;
    else if (name !== "" && name !== ".") path.names.push(name);
  }
  return path;
}

function decodeState(text: Uint8Array, file: string, { maxDepth }: ReadOptions = {}): CheckpointState {
  return inFile({ file }, () => fromText(CheckpointState, text, { ignoreUnknown: true, maxDepth }));
}

/** The state of a folder, if it has one. */
export async function findState(
  directory: Directory,
  folder: string,
  options: ReadOptions,
): Promise<CheckpointState | undefined> {
  const file = joinPath(folder, STATE_FILE);
  const text = await currentBytes(directory, file, options);
  return text && decodeState(text, file, options);
}

/** An absolute path is taken for this folder's, from before it moved. */
function namesOwn(stored: string, name: string): boolean {
  const { isAbsolute, climbs, names } = parseStored(stored);
  return names.at(-1) === name && (isAbsolute || climbs + names.length === 1);
}

function withLatest(earlier: CheckpointState, name: string): CheckpointState {
  const isKept = (_: unknown, index: number): boolean =>
    !namesOwn(earlier.allModelCheckpointPaths[index] ?? name, name);
  const times = earlier.allModelCheckpointTimestamps;
  return CheckpointState.create({
    ...earlier,
    modelCheckpointPath: name,
    allModelCheckpointPaths: [...earlier.allModelCheckpointPaths.filter(isKept), name],
    allModelCheckpointTimestamps: times.length > 0 ? [...times.filter(isKept), Date.now() / 1000] : [],
  });
}

/** Names a checkpoint as its folder's latest. Writers of different prefixes take turns, so all stay listed. */
export function markLatest(directory: WritableDirectory, prefix: string, { signal }: AbortOptions): Promise<void> {
  const file = joinPath(parentOf(prefix), STATE_FILE);
  return replacing(directory, file, { signal, overlaps: true }, async (replacement) => {
    await replacement.waitForKey();
    const earlier = (await findState(directory, parentOf(prefix), { signal })) ?? CheckpointState.create();
    const state = toText(CheckpointState, withLatest(earlier, baseName(prefix)));
    await replacement.commit([await replacement.put(file, [encodeUtf8(state)])]);
  });
}
