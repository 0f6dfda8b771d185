import manifest from "../../package.json" with { type: "json" };
import { explain } from "../inspect/faults.ts";
import { show } from "../wire/errors.ts";
import { cat } from "./commands/cat.ts";
import type { Command } from "./commands/command.ts";
import { decode, encode } from "./commands/convert.ts";
import { inspect } from "./commands/inspect.ts";
import { scalars } from "./commands/scalars.ts";
import { verify } from "./commands/verify.ts";
import { displayName } from "./disk.ts";
import { UsageError } from "./errors.ts";
import { COMMON_FLAGS, commandHelp, overview } from "./help.ts";
import { type CommandLine, parseCommandLine } from "./options.ts";
import { type Streams, Terminal } from "./terminal.ts";

const COMMANDS = [inspect, cat, decode, encode, verify, scalars];

function commandNamed(name: string): Command {
  const command = COMMANDS.find((each) => each.name === name.toLowerCase());
  if (command) return command;
  throw new UsageError(`expected a command (${COMMANDS.map((each) => each.name).join(", ")}), found ${show(name)}`);
}

function checkUsage({ name, operands, flags }: Command, line: CommandLine): void {
  const foreign = line.flags.find((flag) => ![...flags, ...COMMON_FLAGS].includes(flag));
  if (foreign) throw new UsageError(`${name} has no option --${foreign}`);
  const given = line.positionals.slice(1);
  if (!given[0] || given.length > operands.split(" ").length) {
    throw new UsageError(`${name} takes ${operands}, found ${given.map(show).join(" ") || "nothing"}`);
  }
}

async function dispatch(line: CommandLine, terminal: Terminal): Promise<void> {
  const { positionals, options } = line;
  if (options.version) return terminal.print(`${manifest.version}\n`);
  const [name, path, member] = positionals;
  if (name === undefined || name === "help" || options.help) {
    const topic = name === "help" ? path : name;
    return terminal.print(topic ? commandHelp(commandNamed(topic)) : overview(COMMANDS));
  }
  const command = commandNamed(name);
  checkUsage(command, line);
  await command.run(path, { options, terminal }, member);
}

/** Runs a command line to its end, and returns the exit code. */
export async function run(args: string[], streams: Streams): Promise<number> {
  const terminal = new Terminal(streams);
  let path = "-";
  try {
    const line = parseCommandLine(args);
    path = line.positionals[1] ?? path;
    await dispatch(line, terminal).finally(() => terminal.flush());
    return 0;
  } catch (error) {
    // The reader has seen enough, as `head` does.
    if ((error as NodeJS.ErrnoException).code === "EPIPE") return 0;
    const isUsage = error instanceof UsageError;
    await terminal.warn(isUsage ? `${error.message} (see tfwire --help)` : explain(error as Error, displayName(path)));
    return isUsage ? 2 : 1;
  }
}
