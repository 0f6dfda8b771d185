import { join } from "node:path";
import { checkpointPrefixes, STATE_FILE } from "../../files/checkpoint/find-checkpoint.ts";
import { openSnapshot } from "../../files/index.ts";
import { listFolder } from "../../files/io/directory.ts";
import { MODEL_FILES } from "../../files/saved-model/open-saved-model.ts";
import { METADATA_FILE } from "../../files/snapshot/names.ts";
import { snapshotFolders } from "../../files/snapshot/open-snapshot.ts";
import { localDirectory } from "../../fs/index.ts";
import { checkpointAt, DATA_SHARD, TABLE_ENDING } from "./checkpoint.ts";
import type { Subject } from "./subject.ts";

/** A cache keeps its snapshot one folder down, and the legacy op puts its input graph beside that. */
async function isSnapshot(path: string, names: string[]): Promise<boolean> {
  if (names.includes(METADATA_FILE)) return true;
  const others = names.filter((name) => !name.endsWith("-graph.pbtxt"));
  return others.length === 1 && (await snapshotFolders(localDirectory(path), {})).length === 1;
}

/** The paths in a folder. The files of a checkpoint count as one item, under its prefix. */
export async function folderItems(path: string): Promise<string[]> {
  const directory = localDirectory(path);
  const prefixes = new Set(await checkpointPrefixes(directory, "", {}));
  const items = (await listFolder(directory, "")).map((name) => {
    const prefix = name.replace(DATA_SHARD.test(name) ? DATA_SHARD : TABLE_ENDING, "");
    return join(path, prefixes.has(prefix) ? prefix : name);
  });
  return [...new Set(items)];
}

export async function identifyFolder(path: string): Promise<Subject> {
  const directory = localDirectory(path);
  const names = await listFolder(directory, "");
  if ([...MODEL_FILES, "saved_model.cpb"].some((name) => names.includes(name))) return { kind: "savedModel", path };
  if (await isSnapshot(path, names)) {
    const { flavor } = await openSnapshot(directory, { allowUnfinished: true });
    return { kind: "snapshot", path, flavor };
  }
  const isCheckpointFile = (name: string) =>
    name === STATE_FILE || name.endsWith(".meta") || DATA_SHARD.test(name) || TABLE_ENDING.test(name);
  const checkpoint = names.every(isCheckpointFile) ? await checkpointAt(path, true) : undefined;
  return checkpoint ?? { kind: "folder", path, items: await folderItems(path) };
}
