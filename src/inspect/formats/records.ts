// TFRecord files, among them TensorBoard's event files.
import { type FileError, inFile, placed } from "../../files/file-error.ts";
import { scanRecords } from "../../files/records/scan.ts";
import { Event } from "../../messages/index.ts";
import { PredictionLog } from "../../messages/serving/index.ts";
import type { Compression } from "../../options/compression.ts";
import type { Codec, JsonValue } from "../../wire/types.ts";
import type { Context } from "../context.ts";
import { attempt, isDataError } from "../faults.ts";
import type { Findings } from "../findings.ts";
import type { Candidate, Format, ListOptions, RecordFile, Subject } from "../format.ts";
import { rawFields } from "../messages/raw-fields.ts";
import { typeLabel } from "../messages/type-label.ts";
import { unknownText } from "../messages/unknown-fields.ts";
import type { Input } from "../places/input.ts";
import { holdsRecordHeader, recordCompression, recordType } from "../records/detect.ts";
import { recordEvidence } from "../records/evidence.ts";
import { decodeRecord, recordJson } from "../records/record-json.ts";
import { type RecordFacts, RecordTotals } from "../records/totals.ts";
import type { Summary } from "../report/summary.ts";
import type { Heading } from "../report/types.ts";
import { bytesJson } from "../report/values.ts";

export interface RecordsReport extends Heading<"records">, RecordFacts {}

async function summarise(file: RecordFile, context: Context): Promise<Summary> {
  const totals = new RecordTotals(context);
  await totals.add(file);
  return totals.summary();
}

export async function verifyRecords(input: Input, findings: Findings, { limits }: Context): Promise<void> {
  const onDamage = (error: FileError) => findings.fault(error, input.name);
  for await (const { records } of scanRecords(input.stream(), { ...limits, onDamage })) {
    findings.sound("record", records.length);
  }
}

async function* list({ input, codec }: RecordFile, options: ListOptions, context: Context): AsyncGenerator<JsonValue> {
  const onDamage = (error: FileError) => options.onDamage(error, input.name);
  let hasWarned = false;
  for await (const { index, records } of scanRecords(input.stream(), { ...context.limits, onDamage })) {
    for (const [at, record] of records.entries()) {
      const line = attempt(() => {
        if (!codec) return bytesJson(record);
        const decoded = decodeRecord(codec, record, context.limits);
        if (decoded.unknown.count > 0 && !hasWarned) {
          hasWarned = true;
          const lost = `record ${index + at} has ${unknownText(decoded.unknown)}, which JSON leaves out`;
          options.warn(`${input.name}: ${lost} (--type bytes prints records whole)`);
        }
        return recordJson(decoded, options.proto, context);
      });
      if (isDataError(line)) onDamage(placed(line, { file: input.name, record: index + at }) as FileError);
      else yield line;
    }
  }
}

async function* fieldsOfEach(input: Input, { limits }: Context): AsyncGenerator<Iterable<string>> {
  for await (const { index, records } of scanRecords(input.stream(), limits)) {
    for (const [at, bytes] of records.entries()) {
      const fields = inFile({ file: input.name, record: index + at }, () => rawFields(bytes, limits));
      yield [`# record ${index + at}\n`];
      yield fields;
    }
  }
}

function titleOf(codec: Codec | undefined): string {
  if (codec === Event) return "a TensorBoard event file (a TFRecord file of Event messages)";
  if (codec === PredictionLog) return "a TensorFlow Serving warm-up file (a TFRecord file of PredictionLog messages)";
  return `a TFRecord file of ${codec ? `${typeLabel(codec)} messages` : "raw bytes"}`;
}

async function subjectOf({ place, input }: Candidate, compression: Compression, context: Context): Promise<Subject> {
  const file = { place, input, compression, codec: await recordType(input, context) };
  return {
    kind: "records",
    place,
    title: titleOf(file.codec),
    records: file,
    summarise: () => summarise(file, context),
    verify: (findings) => verifyRecords(input, findings, context),
    list: (options) => list(file, options, context),
    rawFields: () => fieldsOfEach(input, context),
  };
}

export const records: Format<RecordsReport> = {
  async byMark(file, context) {
    const compression = await recordCompression(file.input, context);
    return compression === undefined ? undefined : subjectOf(file, compression, context);
  },
  asDamaged: async (file, bytes, context) => (holdsRecordHeader(bytes) ? subjectOf(file, "", context) : undefined),
  evidence: recordEvidence,
};
