import manifest from "../../package.json" with { type: "json" };
import { hideSecrets, withoutOption } from "../files/file-error.ts";
import type { Context } from "../inspect/context.ts";
import { isDataError } from "../inspect/faults.ts";
import { show } from "../wire/errors.ts";
import type { Command } from "./command.ts";
import { cat } from "./commands/cat.ts";
import { decode, encode } from "./commands/convert.ts";
import { diff } from "./commands/diff.ts";
import { exportWeights } from "./commands/export.ts";
import { inspectCommand, verifyCommand } from "./commands/inspect.ts";
import { pack } from "./commands/pack.ts";
import { scalars } from "./commands/scalars.ts";
import { types } from "./commands/types.ts";
import { view } from "./commands/view.ts";
import { UsageError, withFlag } from "./errors.ts";
import { COMMON_FLAGS, commandHelp, overview } from "./help.ts";
import { type CommandLine, parseCommandLine } from "./options.ts";
import { MOST_ITEMS } from "./output/report.ts";
import { Paths } from "./paths.ts";
import { isClosedPipe, type Streams, Terminal } from "./terminal.ts";
import { typesOf } from "./type-names.ts";

const COMMANDS = [inspectCommand, cat, pack, decode, encode, verifyCommand, view, scalars, exportWeights, diff, types];

function commandNamed(name: string): Command {
  const command = COMMANDS.find((each) => each.name === name.toLowerCase());
  if (command) return command;
  throw new UsageError(`expected a command (${COMMANDS.map((each) => each.name).join(", ")}), found ${show(name)}`);
}

function checkUsage({ name, operands, flags }: Command, line: CommandLine): void {
  const foreign = line.flags.find((flag) => ![...flags, ...COMMON_FLAGS].includes(flag));
  if (foreign) throw new UsageError(`${name} has no option --${foreign}`);
  const given = line.positionals.slice(1);
  const most = operands.includes("...") ? given.length : operands.split(" ").length;
  if ((given.length === 0 && !operands.startsWith("[")) || given[0] === "" || given.length > most) {
    throw new UsageError(`${name} takes ${operands}, found ${given.map(hideSecrets).map(show).join(" ") || "nothing"}`);
  }
}

async function dispatch(line: CommandLine, terminal: Terminal): Promise<void> {
  const { positionals, options } = line;
  if (options.version) return terminal.print(`${manifest.version}\n`);
  const [name, path, ...more] = positionals;
  if (name === undefined || name === "help" || options.help) {
    const topic = name === "help" ? path : name;
    return terminal.print(topic ? commandHelp(commandNamed(topic)) : overview(COMMANDS));
  }
  const command = commandNamed(name);
  checkUsage(command, line);
  const { limits, ignoreUnknown, all, json, allowUnfinished } = options;
  const settings: Context = {
    limits,
    ...(await typesOf(options)),
    ignoreUnknown,
    all,
    allowUnfinished,
    mostItems: all || json ? undefined : MOST_ITEMS,
    onProgress: (progress) => terminal.progress(progress),
  };
  await command.run(path, { options, terminal, paths: new Paths(terminal.stdin, limits), settings }, more);
}

/** Runs a command line to its end, and returns the exit code. */
export async function run(args: string[], streams: Streams): Promise<number> {
  const terminal = new Terminal(streams);
  try {
    await dispatch(parseCommandLine(args), terminal);
    await terminal.flush();
    return 0;
  } catch (error) {
    if (isClosedPipe(error)) return Number(terminal.hasFailed);
    await terminal.flush().catch(() => {});
    const isUsage = error instanceof UsageError;
    const text = isDataError(error) ? withFlag(withoutOption(error), error.option) : (error as Error).message;
    await terminal.warn(isUsage ? `${text} (see tfwire --help)` : text);
    return isUsage ? 2 : 1;
  }
}
