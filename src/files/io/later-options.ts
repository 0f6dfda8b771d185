import { checkReadOptions, type ReadOptions } from "./source.ts";

/** The options of a read of something open: its own, checked, and for the rest those given when opening. */
export function laterOptions<Options extends ReadOptions>(opening: Options, own: Options | undefined): Options {
  checkReadOptions(own);
  return { ...opening, ...own };
}
