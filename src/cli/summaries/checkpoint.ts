import { checkpointPrefixes } from "../../files/checkpoint/find-checkpoint.ts";
import { OBJECT_GRAPH_KEY } from "../../files/checkpoint/open-checkpoint.ts";
import { type Checkpoint, openCheckpoint } from "../../files/index.ts";
import { findDType } from "../../tensor/dtypes.ts";
import { elementCount } from "../../tensor/shape.ts";
import type { Context } from "../context.ts";
import { DATA_SHARD } from "../identify/checkpoint.ts";
import type { SubjectOf } from "../identify/subject.ts";
import { shapeCell, sizeCell } from "../output/cells.ts";
import { shellWord } from "../output/format.ts";
import type { Summary } from "../output/report.ts";

/** TensorFlow 2 ends every variable's key with this. `read` also takes the key without it. */
const VALUE_SUFFIX = "/.ATTRIBUTES/VARIABLE_VALUE";

function shortKey(key: string): string {
  return key.endsWith(VALUE_SUFFIX) ? key.slice(0, -VALUE_SUFFIX.length) : key;
}

/** The key for a name as `inspect` shows it. */
export function fullKey({ entries }: Checkpoint, name: string): string {
  return !entries.has(name) && entries.has(name + VALUE_SUFFIX) ? name + VALUE_SUFFIX : name;
}

/** A name to show in a sample command. */
export function sampleName({ entries }: Checkpoint): string | undefined {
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
    next: [...(sample ? [`cat ${shellWord(path)} ${sample}`] : []), `verify ${shellWord(path)}`],
  };
}

export async function checkpointSummary(subject: SubjectOf<"checkpoint">, { options }: Context): Promise<Summary> {
  const { directory, prefix, version, path } = subject;
  const summary = variablesSummary(await openCheckpoint(directory, prefix, options.limits), path);
  const names = (await directory.list?.("")) ?? [];
  const shards = names.filter((name) => DATA_SHARD.test(name) && name.replace(DATA_SHARD, "") === prefix);
  const others = (await checkpointPrefixes(directory, "", {})).filter((other) => other !== prefix);
  const lacksData = version === 2 && shards.length === 0 && !prefix.includes("/");
  return {
    ...summary,
    facts: {
      prefix: directory.list && prefix,
      otherPrefixes: others,
      dataFiles: shards.length || undefined,
      ...summary.facts,
    },
    notes: lacksData ? ["This is only the index: without its .data files, the values cannot be read."] : [],
    next: lacksData ? [] : summary.next,
  };
}
