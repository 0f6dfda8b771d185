import { memoryDirectory, openShards, writeShards } from "../../src/files/index.ts";
import { utf8 } from "./bytes.ts";
import { range } from "./elements.ts";
import { toArray } from "./iterate.ts";
import { frames } from "./records.ts";

/** Records that hold their own numbers as text. */
export const numbered = (count, from = 0) => range(count, from).map((number) => utf8(String(number)));
export const numberIn = (record) => Number(new TextDecoder().decode(record));
export const numbersIn = async (records) => (await toArray(records)).map(numberIn);
export const ascending = (numbers) => numbers.toSorted((a, b) => a - b);

/** The numbers of all records that a pattern opens. */
export const readSet = async (directory, pattern?, options?) =>
  numbersIn((await openShards(directory, pattern)).records(options));

/** Files that lie beside shards, and hold no records. */
const OTHER_FILES = /^_SUCCESS|\.(md|pbtxt|idx|csv)$|^vocabulary$/;

/** A directory in which each file but those holds one record: its place in the list. */
export const directoryOf = (...paths) =>
  memoryDirectory(paths.map((path, at) => [path, OTHER_FILES.test(path) ? utf8("0 17\n") : frames(numbered(1, at))]));

/** A directory that holds the set `train`. */
export async function writtenSet(records, options) {
  const directory = memoryDirectory();
  await writeShards(directory, "train", records, options);
  return directory;
}
