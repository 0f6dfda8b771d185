// The variables of a checkpoint or of a SavedModel.
import type { Checkpoint } from "../../files/checkpoint/open-checkpoint.ts";
import { OBJECT_GRAPH_KEY } from "../../files/checkpoint/weights.ts";
import { findDType } from "../../tensor/dtypes.ts";
import { elementCount } from "../../tensor/shape.ts";
import type { Context } from "../context.ts";
import { faultOf } from "../faults.ts";
import type { Findings } from "../findings.ts";
import type { NamedTensors } from "../format.ts";
import { shapeCell, sizeCell } from "../report/cells.ts";
import type { Summary } from "../report/summary.ts";
import { pathWord, shellWord } from "../report/wording.ts";

export interface VariableFacts {
  variableCount?: number;
  values?: number;
  /** In bytes, without strings. */
  dataSize?: number;
  variables?: { name: string; dtype: string; shape: number[]; values: number; size?: number }[];
}

/** TensorFlow 2 ends every variable's key with this. `read` also takes the key without it. */
const VALUE_SUFFIX = "/.ATTRIBUTES/VARIABLE_VALUE";

function shortKey(key: string): string {
  return key.endsWith(VALUE_SUFFIX) ? key.slice(0, -VALUE_SUFFIX.length) : key;
}

/** The key for a name as `inspect` shows it. */
function fullKey({ entries }: Checkpoint, name: string): string {
  return !entries.has(name) && entries.has(name + VALUE_SUFFIX) ? name + VALUE_SUFFIX : name;
}

/** A name to show in a sample command. */
function sampleName({ entries }: Checkpoint): string | undefined {
  const key = [...entries.keys()].find((each) => each !== OBJECT_GRAPH_KEY && each.length < 200);
  return key && shellWord(shortKey(key));
}

export function variablesSummary(checkpoint: Checkpoint, path: string): Summary {
  const variables = [...checkpoint.entries].filter(([key]) => key !== OBJECT_GRAPH_KEY);
  let [totalValues, totalBytes] = [0, 0];
  const rows = variables.map(([key, { dtype, shape }]) => {
    const values = elementCount(shape);
    const info = findDType(dtype);
    const bytes = info?.Data && values * info.lanes * info.Data.BYTES_PER_ELEMENT;
    totalValues += values;
    totalBytes += bytes ?? 0;
    const size = bytes === undefined ? undefined : sizeCell(bytes);
    return { name: { json: key, text: shortKey(key) }, dtype, shape: shapeCell(shape), values, size };
  });
  const sample = sampleName(checkpoint);
  return {
    facts: { variableCount: rows.length, values: totalValues, dataSize: sizeCell(totalBytes) },
    tables: [{ name: "variables", rows }],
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

export function namedVariables(checkpoint: Checkpoint): NamedTensors {
  return { sample: sampleName(checkpoint), read: (name) => checkpoint.read(fullKey(checkpoint, name)) };
}
