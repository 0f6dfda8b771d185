import type { Context } from "../context.ts";
import type { FlagName } from "../options.ts";

export interface Command {
  name: string;
  /** As the help shows them. Only the first is required, and `...` allows any number. */
  operands: string;
  summary: string;
  details: string;
  /** Besides those that every command takes. */
  flags: readonly FlagName[];
  /** What follows the command's name. The first one also appears in the overview. */
  examples: readonly string[];
  /** Throws `UsageError` for exit code 2. Any other error gives 1. */
  run(path: string, context: Context, more: string[]): Promise<void>;
}
