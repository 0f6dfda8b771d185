import { readdirSync } from "node:fs";
import { join } from "node:path";
import { readBytes } from "./files.ts";

/** The files right inside a folder, as a Map of name to bytes. `under` goes before each name. */
export function folderFiles(folder, under = "") {
  const files = readdirSync(folder, { withFileTypes: true }).filter((entry) => entry.isFile());
  return new Map(files.map(({ name }) => [under + name, readBytes(join(folder, name))]));
}
