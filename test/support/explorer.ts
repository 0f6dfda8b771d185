import { memoryDirectory } from "../../src/files/index.ts";
import { localDirectory } from "../../src/fs/index.ts";
import { Explorer } from "../../src/inspect/explore/explorer.ts";
import { fixturePath } from "./files.ts";

/** A task that nobody gives up. */
export const TASK = { signal: new AbortController().signal, onProgress() {} };

/** The explorer of a path among these files, or among the fixtures. */
export const explore = (path, files, limits = {}) =>
  new Explorer(files ? (files.open ? files : memoryDirectory(files)) : localDirectory(fixturePath("")), path, limits);

/** The texts of some rows, by their names. */
export const textsOf = (rows) => Object.fromEntries(rows.map(({ name, text }) => [name, text]));

/** The rows below the node that these names lead to. */
export async function rowsAt(explorer, names, record) {
  const path = [];
  for (const name of names) {
    const { rows } = await explorer.branch({ record, path, start: 0 }, TASK);
    const at = rows.findIndex((row) => row.name === name);
    if (at < 0) throw new Error(`no row is called ${name}, among ${rows.map((row) => row.name)}`);
    path.push(at);
  }
  return (await explorer.branch({ record, path, start: 0 }, TASK)).rows;
}
