import {
  Example,
  encodeBatch,
  encodeExamples,
  exampleFrom,
  exampleParser,
  exampleValues,
  inferSpec,
} from "../../dist/index.js";
import { inBatches, mapValues, onEach, race, totalLength } from "../timing.js";
import { workload, workloadNames } from "../workloads.js";

export const title = "Columns to Examples with encodeExamples, beside a message for each row, MB/s";
export const rows = workloadNames.filter((name) => name.endsWith("Examples"));

const plainRow = (record) =>
  mapValues(exampleValues(Example.decode(record)), (values) => (values.length === 1 ? values[0] : values));

export function measure(row) {
  const { records } = workload(row);
  const batches = inBatches(records);
  const plainBatches = batches.map((batch) => batch.map(plainRow));
  return race(totalLength(records), {
    "exampleFrom and encodeBatch": onEach(plainBatches, (batch) => encodeBatch(Example, batch.map(exampleFrom))),
    tfwire: onEach(batches.map(exampleParser(inferSpec(records))), encodeExamples),
  });
}
