import manifest from "../../package.json" with { type: "json" };
import { hideSecrets } from "../files/io/secrets.ts";
import { explain } from "../inspect/faults.ts";
import { show } from "../wire/errors.ts";
import { cat } from "./commands/cat.ts";
import type { Command } from "./commands/command.ts";
import { decode, encode } from "./commands/convert.ts";
import { diff } from "./commands/diff.ts";
import { exportWeights } from "./commands/export.ts";
import { inspect } from "./commands/inspect.ts";
import { pack } from "./commands/pack.ts";
import { scalars } from "./commands/scalars.ts";
import { verify } from "./commands/verify.ts";
import { UsageError } from "./errors.ts";
import { COMMON_FLAGS, commandHelp, overview } from "./help.ts";
import { type CommandLine, parseCommandLine } from "./options.ts";
import { displayName } from "./paths.ts";
import { type Streams, Terminal } from "./terminal.ts";
import { typesOf } from "./type-names.ts";

const COMMANDS = [inspect, cat, pack, decode, encode, verify, scalars, exportWeights, diff];

/** The library's advice for a folder over HTTP, which the command has no flag for. */
const LISTING_HINT = "for httpDirectory, pass the option files";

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
  if (given.length === 0 || given[0] === "" || given.length > most) {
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
  await command.run(path, { options, terminal, types: await typesOf(options) }, more);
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
    await terminal.warn(
      isUsage
        ? `${error.message} (see tfwire --help)`
        : explain(error as Error, displayName(path)).replace(LISTING_HINT, "download it first"),
    );
    return isUsage ? 2 : 1;
  }
}
