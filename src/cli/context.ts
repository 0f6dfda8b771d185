import type { Options } from "./options.ts";
import type { Terminal } from "./terminal.ts";

/** What every part of a running command may use. */
export interface Context {
  options: Options;
  terminal: Terminal;
}
