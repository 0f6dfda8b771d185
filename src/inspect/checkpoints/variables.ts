// The variables of a checkpoint or of a SavedModel.
import { shortKey } from "../../files/checkpoint/object-paths.ts";
import { type Checkpoint, contentsOf } from "../../files/checkpoint/open-checkpoint.ts";
import { OBJECT_GRAPH_KEY, type Weight } from "../../files/checkpoint/weights.ts";
import { sizeOf } from "../../files/tensor-size.ts";
import { findDType } from "../../tensor/dtypes.ts";
import type { Context } from "../context.ts";
import { faultOf } from "../faults.ts";
import type { Findings } from "../findings.ts";
import type { NamedTensors } from "../format.ts";
import type { Summary } from "../report/summary.ts";
import { pathWord } from "../report/wording.ts";
import { type ListedTensor, layoutCells, sampleName, type TensorFacts, totalCells } from "../weights/listed.ts";

/** What `inspect` says of variables. Each counts once, however many copies are stored. */
export interface VariableFacts {
  variableCount?: number;
  values?: number;
  /** In bytes, without strings. */
  dataSize?: number;
  /** `name` is the first of `keys`, and `ownName` is the name that `checkpoint.weights()` gives. */
  variables?: (TensorFacts & { ownName: string; keys: string[] })[];
}

/** TensorFlow calls a variable this if it was given no name. Its key then says more. */
const DEFAULT_NAME = "Variable";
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

function sampleOf(weights: Map<string, Weight>): string | undefined {
  return sampleName(Array.from(weights, ([name, { keys }]) => (name === DEFAULT_NAME ? shortKey(keys[0]) : name)));
}

export async function variablesSummary(checkpoint: Checkpoint, path: string): Promise<Summary> {
  const { weights, notes } = await weightsOrKeys(checkpoint);
  const rows = Array.from(weights, ([name, weight]) => ({
    name: { json: weight.keys[0], text: name },
    ownName: { json: name, text: "" },
    keys: { json: weight.keys, text: name === DEFAULT_NAME ? shortKey(weight.keys[0]) : "" },
    ...layoutCells(weight),
  }));
  const sample = sampleOf(weights);
  return {
    facts: { variableCount: rows.length, ...totalCells([...weights.values()]) },
    tables: [{ name: "variables", rows }],
    notes,
    next: [...(sample ? [`cat ${pathWord(path)} ${sample}`] : []), `verify ${pathWord(path)}`],
  };
}

export async function verifyVariables(
  checkpoint: Checkpoint,
  path: string,
  findings: Findings,
  context: Context,
): Promise<void> {
  for (const [at, [key, { dtype }]] of [...checkpoint.entries].entries()) {
    context.progress?.(() => `${path}: tensor ${at + 1} of ${checkpoint.entries.size}`);
    // A newer TensorFlow may have more dtypes, and its files are none the worse for that.
    if (!findDType(dtype)) {
      findings.skip(path, key);
      continue;
    }
    await checkpoint.read(key).then(
      () => findings.sound("tensor"),
      (error) => findings.fault(faultOf(error), path, key),
    );
  }
}

function listedVariable(checkpoint: Checkpoint, weight: Weight, { limits }: Context): ListedTensor {
  const contents = contentsOf(checkpoint);
  const [key] = weight.keys;
  const { stored } = contents.variable(key);
  // Slices have to be put together, and a size that is wrong is for `read` to report.
  const isWhole = stored?.isPlain && stored.entry.slices.length === 0 && Number(stored.entry.size) === sizeOf(weight);
  async function* chunks(): AsyncGenerator<Uint8Array> {
    for await (const { bytes } of contents.chunks([key], limits)) yield bytes;
  }
  return { ...weight, read: () => checkpoint.read(key), chunks: isWhole ? chunks : undefined };
}

export async function namedVariables(checkpoint: Checkpoint, context: Context): Promise<NamedTensors> {
  return {
    sample: sampleOf((await weightsOrKeys(checkpoint)).weights),
    read: (name) => checkpoint.read(name),
    async list() {
      const weights = await checkpoint.weights();
      return new Map(Array.from(weights, ([name, weight]) => [name, listedVariable(checkpoint, weight, context)]));
    },
  };
}
