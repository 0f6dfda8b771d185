import type { Command } from "./command.ts";
import { FLAGS, type Flag, type FlagName } from "./options.ts";
import { alignColumns } from "./output/text.ts";

const FOOTER = `A PATH or FILE may be an http(s) URL, or - for standard input. PATH... takes several,
and patterns such as 'train-*' and train@8. Exit codes: 0 done, 1 bad data, 2 bad usage.`;

export const COMMON_FLAGS: readonly FlagName[] = ["json", "max-bytes", "max-depth", "help", "version"];

function section(title: string, rows: string[][]): string {
  return [`${title}:`, ...alignColumns(rows)].join("\n");
}

function flagRow(name: FlagName): string[] {
  const { short, value, help }: Flag = FLAGS[name];
  return [`${short ? `-${short},` : "   "} --${name} ${value ?? ""}`.trimEnd(), help];
}

export function overview(commands: readonly Command[]): string {
  const list = commands.map(({ name, operands, summary }) => [`${name} ${operands}`, summary]);
  const examples = commands.map(({ name, examples }) => [`tfwire ${name} ${examples[0]}`]);
  return [
    "tfwire opens TensorFlow's files without TensorFlow.",
    "Usage: tfwire COMMAND PATH [OPTIONS]",
    section("Commands", list),
    section("Examples", examples),
    section("Options", COMMON_FLAGS.map(flagRow)),
    `${FOOTER}\nRun tfwire COMMAND --help for a command's own options.\n`,
  ].join("\n\n");
}

export function commandHelp({ name, operands, details, flags, examples }: Command): string {
  const lines = examples.map((example) => [`tfwire ${name} ${example}`]);
  return [
    `Usage: tfwire ${name} ${operands} [OPTIONS]`,
    details,
    section("Options", [...flags, ...COMMON_FLAGS].map(flagRow)),
    section("Examples", lines),
    `${FOOTER}\n`,
  ].join("\n\n");
}
