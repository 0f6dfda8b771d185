import { OBJECT_GRAPH_KEY, shortKey, type Weight } from "../files/checkpoint/names.ts";
import { type Checkpoint, openFound } from "../files/checkpoint/open.ts";
import { findState, STATE_FILE } from "../files/checkpoint/state.ts";
import { openTable } from "../files/checkpoint/table.ts";
import { FileError, hasCode, notFound } from "../files/file-error.ts";
import {
  type CheckpointFiles,
  checkpointPrefixes,
  findAtPath,
  findInFolder,
  prefixOf,
} from "../files/find/checkpoints.ts";
import { DATA_SHARD } from "../files/find/names.ts";
import type { Directory } from "../files/io/directory.ts";
import { baseName, childPath, parentOf } from "../files/io/paths.ts";
import type { RandomAccessFile } from "../files/io/source.ts";
import { findDType } from "../tensor/dtypes.ts";
import type { Context } from "./context.ts";
import { type DataError, faultOf, isDataError } from "./faults.ts";
import type { Findings } from "./findings.ts";
import type { Place } from "./place.ts";
import type { Heading } from "./report.ts";
import { headingOf, type Subject, type Weights, withFacts } from "./subject.ts";
import { type LayoutFacts, layoutFacts, totalFacts } from "./weights.ts";

/** What `inspect` says of variables. Each counts once, however many copies are stored. */
export interface VariableFacts {
  variableCount?: number;
  values?: number;
  /** In bytes, without strings. */
  dataSize?: number;
  /** `ownName` is the name that `checkpoint.weights()` gives. */
  variables?: ({ ownName: string; keys: string[] } & LayoutFacts)[];
}

export interface CheckpointReport extends Heading<"checkpoint">, VariableFacts {
  prefix?: string;
  /** The other checkpoints in its folder. */
  otherPrefixes?: string[];
  dataFiles?: number;
}

/** Version 2's header starts with its number of shards, and version 1's with a message. */
const NUM_SHARDS_TAG = 0x08;

const NO_NAMES = "The object graph cannot be read, so the variables are listed by their keys, with any copies.";

/** The variables by their own names. Those are kept among the data, which may be missing or damaged. */
async function weightsOrKeys(checkpoint: Checkpoint): Promise<{ weights: Map<string, Weight>; notes: string[] }> {
  const weights = await checkpoint.weights().catch(faultOf);
  if (weights instanceof Map) return { weights, notes: [] };
  const entries = [...checkpoint.entries].filter(([key]) => key !== OBJECT_GRAPH_KEY);
  return {
    weights: new Map(entries.map(([key, layout]) => [shortKey(key), { keys: [key], ...layout }])),
    notes: [NO_NAMES],
  };
}

export async function variableFacts(checkpoint: Checkpoint): Promise<VariableFacts & { notes: string[] }> {
  const { weights, notes } = await weightsOrKeys(checkpoint);
  const variables = Array.from(weights, ([ownName, weight]) => ({
    ownName,
    keys: weight.keys,
    ...layoutFacts(weight),
  }));
  return { variableCount: variables.length, ...totalFacts(weights.values()), variables, notes };
}

export async function verifyVariables(
  checkpoint: Checkpoint,
  place: Place,
  findings: Findings,
  context: Context,
): Promise<void> {
  for (const [at, [key, { dtype }]] of [...checkpoint.entries].entries()) {
    context.onProgress?.({ file: place.label, unit: "tensor", done: at + 1, total: checkpoint.entries.size });
    // A newer TensorFlow may have more dtypes, and its files are none the worse for that.
    if (!findDType(dtype)) {
      findings.skip(place, key);
      continue;
    }
    const fault = await checkpoint.read(key).then(() => undefined, faultOf);
    const lost =
      fault instanceof FileError && fault.code === "NOT_FOUND" && DATA_SHARD.test(fault.file ?? "") && fault.file;
    if (!fault) findings.sound("tensor");
    else if (lost) findings.fault(notFound(lost), place);
    else findings.fault(fault, place, key);
  }
}

export async function checkpointWeights(checkpoint: Checkpoint, { root: { finder } }: Place): Promise<Weights> {
  const { prefix, contents, read } = checkpoint;
  const folder = parentOf(prefix);
  const names = (await finder.names(folder)).filter(
    (name) => name === STATE_FILE || prefixOf(name.replace(/\.meta$/, "")) === baseName(prefix),
  );
  return { tensors: () => contents.tensors(), read, files: names.map((name) => childPath(folder, name)) };
}

/** What lies beside a checkpoint. `isLone` says that nothing does. */
async function summarise(
  checkpoint: Checkpoint,
  { root: { finder } }: Place,
  isLone: boolean,
): Promise<Omit<CheckpointReport, "path" | "kind" | "title">> {
  const { prefix, version } = checkpoint;
  const [folder, name] = [parentOf(prefix), baseName(prefix)];
  const listed = finder.canList ? [...(await finder.listing(folder)).keys()] : [];
  const dataFiles = listed.filter((each) => DATA_SHARD.test(each) && prefixOf(each) === name).length;
  const prefixes = await checkpointPrefixes(finder.directory, folder, await finder.names(folder), finder.settings);
  const { notes, ...facts } = await variableFacts(checkpoint);
  const lacksData = version === 2 && dataFiles === 0 && (isLone || finder.canList);
  return {
    prefix: finder.canList ? name : undefined,
    otherPrefixes: prefixes.filter((other) => other !== prefix).map(baseName),
    dataFiles: lacksData ? 0 : dataFiles || undefined,
    ...facts,
    notes: lacksData ? ["This is only the index: without its .data files, the values cannot be read."] : notes,
  };
}

export function checkpointSubject(place: Place, files: CheckpointFiles, context: Context, lone?: Directory): Subject {
  const heading = headingOf(place, "checkpoint", `a checkpoint in format V${files.version}`);
  const open = (): Promise<Checkpoint> => openFound(lone ?? place.root.finder.directory, files, context.limits);
  return {
    ...heading,
    place,
    summarise: () => withFacts(heading, place, async () => summarise(await open(), place, lone !== undefined)),
    async verify(findings) {
      if (findings.claim(place.root, `${files.prefix}.index`))
        await verifyVariables(await open(), place, findings, context);
    },
    weights: async () => checkpointWeights(await open(), place),
  };
}

/** The checkpoint that a prefix or one of its files leads to. It throws if there is only a part of one. */
export async function checkpointAt(place: Place, context: Context): Promise<Subject | undefined> {
  const files = await findAtPath(place.root.finder.directory, place.path, context.limits);
  return files && checkpointSubject(place, files, context);
}

/** The latest or only checkpoint in a folder, whatever else is there. It throws if there is a part of one, or several. */
export async function checkpointIn(place: Place, context: Context): Promise<Subject | undefined> {
  const files = await findInFolder(place.root.finder.directory, place.path, context.limits);
  return files && checkpointSubject(place, files, context);
}

/** For `catch`, where something else can be made of a checkpoint that is not whole. */
export function noneIfIncomplete(error: unknown): undefined {
  if (hasCode(error, "NOT_FOUND", "AMBIGUOUS", "BAD_PATH")) return undefined;
  throw error;
}

/** A table under a name that tells nothing, or with no neighbours: a whole V1 checkpoint, or a V2 index. */
export async function loneTable(place: Place, file: RandomAccessFile, context: Context): Promise<Subject> {
  const header = await (await openTable(file, context.limits)).get(new Uint8Array(0), context.limits);
  const version = header?.[0] === NUM_SHARDS_TAG ? 2 : 1;
  const directory: Directory = { open: async (path) => (path === `${place.path}.index` ? file : undefined) };
  return checkpointSubject(place, { prefix: place.path, version, tables: [file] }, context, directory);
}

/** Why a folder's `checkpoint` file leads to no checkpoint. Other programs have files of that name too. */
export async function stateFault(folder: Place, context: Context): Promise<DataError | undefined> {
  const { finder } = folder.root;
  const state = await findState(finder.directory, folder.path, context.limits).catch(faultOf);
  if (isDataError(state)) {
    const prefixes = await checkpointPrefixes(
      finder.directory,
      folder.path,
      await finder.names(folder.path),
      context.limits,
    );
    return prefixes.length > 0 ? state : undefined;
  }
  const found = state?.modelCheckpointPath && (await checkpointIn(folder, context).catch(faultOf));
  return isDataError(found) ? found : undefined;
}
