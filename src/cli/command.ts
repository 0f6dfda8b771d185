import { FileError } from "../files/file-error.ts";
import { baseName } from "../files/io/paths.ts";
import { MODEL_FILES } from "../files/saved-model/open.ts";
import type { TensorEntry, TensorSet } from "../files/tensors.ts";
import type { Context } from "../inspect/context.ts";
import { wrongKind } from "../inspect/faults.ts";
import { withSubject } from "../inspect/identify.ts";
import { type Place, placeAt } from "../inspect/place.ts";
import { type Operand, type Selected, select } from "../inspect/selection.ts";
import type { Subject } from "../inspect/subject.ts";
import { blame, UsageError } from "./errors.ts";
import type { FlagName, Options } from "./options.ts";
import type { Paths } from "./paths.ts";
import type { Terminal } from "./terminal.ts";

export interface Command {
  name: string;
  /** As the help shows them. Only the first is required, unless it is in brackets, and `...` allows any number. */
  operands: string;
  summary: string;
  details: string;
  /** Besides those that every command takes. */
  flags: readonly FlagName[];
  /** What follows the command's name. The first one also appears in the overview. */
  examples: readonly string[];
  /** Throws `UsageError` for exit code 2. Any other error gives 1. */
  run(path: string, context: CommandContext, more: string[]): Promise<void>;
}

/** What every part of a running command may use. */
export interface CommandContext {
  options: Options;
  terminal: Terminal;
  paths: Paths;
  /** The flags, as `inspect/` takes them. */
  settings: Context;
}

/** Tells what is at a place, and fails if that cannot be told. Any fault in the data names its file. */
export function withPlace<T>(place: Place, settings: Context, use: (subject: Subject) => Promise<T>): Promise<T> {
  const used = withSubject(place, settings, (subject) =>
    subject.fault ? blame(subject.fault, subject.place) : use(subject),
  );
  return used.catch((error) => blame(error, place));
}

/** The places that the user's paths stand for. With `opensFolders`, a folder of records stands for its one dataset. */
export async function selectPaths(
  given: readonly string[],
  opensFolders: boolean,
  { paths, settings }: CommandContext,
): Promise<Selected> {
  if (given.indexOf("-") !== given.lastIndexOf("-")) throw new UsageError("standard input can be read only once");
  if (given.includes("")) throw new UsageError("a path cannot be empty");
  const operands: Operand[] = [];
  for (const path of given) operands.push(await paths.operand(path));
  return select(operands, opensFolders, settings, blame);
}

/** Weights, whose faults name their path even while another one is open too. */
export interface OpenWeights {
  tensors: TensorSet;
  subject: Subject;
  /** The files that hold them. */
  inputs: Place[];
}

export async function withWeights(
  path: string,
  { paths, settings, terminal }: CommandContext,
  use: (weights: OpenWeights) => Promise<void>,
): Promise<void> {
  const place = await paths.operand(path);
  await withPlace(place, settings, async (subject) => {
    const hint = MODEL_FILES.includes(baseName(subject.place.path)) ? "pass its folder" : "";
    if (!subject.weights) throw wrongKind("weights, as in a SavedModel, a checkpoint or a frozen graph", subject, hint);
    const weights = await subject.weights();
    if (weights.caveat) await terminal.warn(`${place.label}: ${weights.caveat}`);
    const tensors = await weights.tensors();
    if (tensors.size === 0) throw new FileError("NOT_FOUND", `expected weights, found ${subject.title} without any`);
    const blamed = (tensor: TensorEntry): TensorEntry => ({
      ...tensor,
      read: () => tensor.read().catch((error) => blame(error, place)),
    });
    const inputs = [subject.place, ...(weights.files ?? []).map((file) => placeAt(place.root, file))];
    await use({ tensors: new Map(Array.from(tensors, ([name, tensor]) => [name, blamed(tensor)])), subject, inputs });
  });
}
