// One TFRecord file, such as a TensorBoard event file.

import { inFile } from "../../files/file-error.ts";
import { wrongLength } from "../../files/find/dataset-info.ts";
import { openSource } from "../../files/io/source.ts";
import { FRAME_BYTES, recordsIn } from "../../files/records/framing.ts";
import { scanRecords } from "../../files/records/scan.ts";
import { Event, Example, SequenceExample } from "../../messages/index.ts";
import { PredictionLog } from "../../messages/serving/index.ts";
import type { Compression } from "../../options/compression.ts";
import type { Codec } from "../../wire/types.ts";
import { type Context, namedCodec } from "../context.ts";
import { attempt, faultOf, isDataError } from "../faults.ts";
import type { Findings } from "../findings.ts";
import { RECORD_TRAITS, recogniseWithin } from "../messages/traits.ts";
import { typeLabel } from "../messages/types.ts";
import type { Input, Place } from "../place.ts";
import type { Heading } from "../report.ts";
import { headingOf, type Subject } from "../subject.ts";
import { type RecordFile, runsIn } from "./runs.ts";
import { type RecordFacts, RecordTotals } from "./totals.ts";

export interface RecordsReport extends Heading<"records">, RecordFacts {}

const SAMPLE_RECORDS = 50;

/** The first records that have any content. It takes few reads, so a live pipe does not hold it up. */
async function sampleRecords(input: Input, { limits }: Context): Promise<Uint8Array[]> {
  for await (const run of scanRecords(openSource(input.peek()), { ...limits, onDamage: faultOf })) {
    const sample = recordsIn(run)
      .filter(({ length }) => length > 0)
      .slice(0, SAMPLE_RECORDS);
    if (sample.length > 0 || run.index > SAMPLE_RECORDS) return sample.map((record) => record.slice());
  }
  return [];
}

/** The type of most of the first records, or the one that the user names. Undefined stands for raw bytes. */
async function recordType(input: Input, context: Context): Promise<Codec | undefined> {
  if (context.type !== undefined) return namedCodec(context);
  const found = (await sampleRecords(input, context)).map(
    (bytes) => recogniseWithin(RECORD_TRAITS, bytes, context.limits)?.codec,
  );
  // A SequenceExample with no lists has the same bytes as an Example.
  const votes = found.includes(SequenceExample)
    ? found.map((codec) => (codec === Example ? SequenceExample : codec))
    : found;
  return votes.find((codec) => 2 * votes.filter((vote) => vote === codec).length > votes.length);
}

/** Checks every checksum and, if the user named a type, that every record decodes as it. */
export async function verifyRecords(file: RecordFile, findings: Findings, context: Context): Promise<void> {
  const { place } = file;
  const codec = file.codec && namedCodec(context);
  const before = findings.faultCount;
  let count = 0;
  for await (const run of runsIn(file, { onDamage: (error) => findings.fault(error, place) }, context)) {
    count += run.lengths.length;
    findings.sound("record", run.lengths.length);
    let { offset, index } = run;
    for (const record of codec ? recordsIn(run) : []) {
      const fault = attempt(() => inFile({ record: index, offset }, () => codec?.decode(record, context.limits)));
      if (isDataError(fault)) findings.fault(fault, place);
      index++;
      offset += FRAME_BYTES + record.length;
    }
  }
  if (findings.faultCount === before) findings.counted(place, count);
}

function titleOf(codec: Codec | undefined): string {
  if (codec === Event) return "a TensorBoard event file (a TFRecord file of Event messages)";
  if (codec === PredictionLog) return "a TensorFlow Serving warm-up file (a TFRecord file of PredictionLog messages)";
  return `a TFRecord file of ${codec ? `${typeLabel(codec)} messages` : "raw bytes"}`;
}

export async function recordsFile(
  place: Place,
  input: Input,
  compression: Compression,
  context: Context,
): Promise<Subject> {
  const records = { place, input, compression, codec: await recordType(input, context) };
  const heading = headingOf(place, "records", titleOf(records.codec));
  async function summarise(): Promise<RecordsReport> {
    const totals = new RecordTotals(context);
    totals.fault(wrongLength(place, await totals.add(records)), place);
    return { ...heading, ...totals.facts() };
  }
  return { ...heading, place, records, summarise, verify: (findings) => verifyRecords(records, findings, context) };
}
