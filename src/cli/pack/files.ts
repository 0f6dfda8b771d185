// --file: cells that are paths, and stand for the bytes of those files.

import { readFileSync, realpathSync, statSync } from "node:fs";
import { isAbsolute, relative, resolve, sep } from "node:path";
import { checkSize } from "../../files/file-error.ts";
import { onDiskNow } from "../../fs/errors.ts";
import type { SizeOptions } from "../../options/limits.ts";
import { show } from "../../wire/errors.ts";
import type { Column } from "./columns.ts";
import { badRow, type Spot } from "./rows.ts";

function isBelow(folder: string, path: string): boolean {
  const way = relative(folder, path);
  return way.split(sep)[0] !== ".." && !isAbsolute(way);
}

function realPathOf(path: string): string | undefined {
  try {
    return realpathSync.native(path);
  } catch {
    return undefined;
  }
}

/** The files below one table's folder. The calls do not wait, as a trip to a thread takes longer than most reads. */
export class CellFiles {
  readonly #folder: string;
  readonly #realFolder: string;
  readonly #limits: SizeOptions;

  constructor(folder: string, limits: SizeOptions) {
    this.#folder = resolve(folder);
    this.#realFolder = realPathOf(folder) ?? this.#folder;
    this.#limits = limits;
  }

  /** The real path of the file that a cell names. Neither the cell nor a link on its way may lead out of the folder. */
  find(cell: string, { line, column }: Spot, { name }: Column): string {
    const refuse = (found: string): never => {
      throw badRow({ line, column, name }, `expected a file below ${this.#folder}, found ${show(cell)}, ${found}`);
    };
    // A table from Windows parts its paths with backslashes.
    const path = resolve(this.#folder, cell.trim().replaceAll("\\", "/"));
    if (!isBelow(this.#folder, path) && !isBelow(this.#realFolder, path)) refuse("which lies outside it");
    const real = realPathOf(path) ?? refuse("which is not there");
    if (!isBelow(this.#realFolder, real)) refuse("which a link takes outside it");
    const stats = onDiskNow(path, () => statSync(real));
    if (!stats.isFile()) refuse("which is no file");
    checkSize(`line ${line}: the file ${show(cell)}`, stats.size, this.#limits);
    return real;
  }

  read(cell: string, spot: Spot, column: Column): Uint8Array {
    const path = this.find(cell, spot, column);
    return onDiskNow(path, () => readFileSync(path));
  }
}
