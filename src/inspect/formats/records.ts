// TFRecord files, among them TensorBoard's event files.
import { type FileError, inFile, placed } from "../../files/file-error.ts";
import { scanRecords } from "../../files/records/scan.ts";
import { Event, Example, SequenceExample, TensorProto } from "../../messages/index.ts";
import type { Compression } from "../../options/compression.ts";
import type { Codec, JsonValue } from "../../wire/types.ts";
import type { Context } from "../context.ts";
import { attempt, faultOf, isDataError } from "../faults.ts";
import type { Findings } from "../findings.ts";
import type { Candidate, Format, ListOptions, Subject } from "../format.ts";
import { rawFields } from "../messages/raw-fields.ts";
import { typeLabel } from "../messages/type-label.ts";
import { unknownText } from "../messages/unknown-fields.ts";
import type { Input } from "../places/input.ts";
import { holdsRecordHeader, recordCompression, recordType } from "../records/detect.ts";
import { type EventFacts, eventTally } from "../records/events.ts";
import { recordEvidence } from "../records/evidence.ts";
import { type ExampleFacts, exampleTally } from "../records/examples.ts";
import { type PreviewFacts, previewTally } from "../records/preview.ts";
import { decodeRecord, recordJson } from "../records/record-json.ts";
import type { Tally } from "../records/tally.ts";
import { type TensorFacts, tensorTally } from "../records/tensors.ts";
import { Span, sizeCell } from "../report/cells.ts";
import type { Summary } from "../report/summary.ts";
import type { Heading, Range } from "../report/types.ts";
import { bytesJson } from "../report/values.ts";
import { countText, pathWord, plural, sizeText } from "../report/wording.ts";

/** Which tables it has depends on `type`. */
export interface RecordsReport extends Heading<"records">, ExampleFacts, EventFacts, TensorFacts, PreviewFacts {
  /** Such as `tensorflow.Example`. Absent for raw bytes. */
  type?: string;
  compression: Exclude<Compression, ""> | "none";
  records: number;
  recordSize?: Range;
  /** In bytes, after decompression and without the framing. */
  dataSize: number;
}

interface RecordFile extends Candidate {
  compression: Compression;
  codec: Codec | undefined;
}

/** Every record is counted and checked, but decoding is slower, and this many show what a file holds. */
const DECODED_RECORDS = 10_000;

function tallyFor({ codec, place }: RecordFile, { limits, type }: Context): Tally {
  if (codec === Example || codec === SequenceExample) return exampleTally(limits);
  if (codec === Event) return eventTally(place.path, limits);
  return codec === TensorProto ? tensorTally(limits) : previewTally(place.path, type === undefined, limits);
}

async function summarise(file: RecordFile, context: Context): Promise<Summary> {
  const { input, codec, compression } = file;
  const { path } = file.place;
  const tally = tallyFor(file, context);
  const toDecode = context.all || codec === Event ? Number.POSITIVE_INFINITY : DECODED_RECORDS;
  const sizes = new Span();
  let [count, total, misfits] = [0, 0, 0];
  let problem: Error | undefined;
  const onDamage = (error: FileError) => {
    problem ??= error;
  };
  try {
    // An event file that ends inside a record is most likely still being written.
    const settings = { ...context.limits, onDamage, growing: codec === Event };
    for await (const { records } of scanRecords(input.stream(), settings)) {
      for (const record of records) {
        total += record.length;
        sizes.add(record.length);
        if (count++ < toDecode && isDataError(attempt(() => tally.add(record)))) misfits++;
      }
    }
  } catch (error) {
    problem ??= faultOf(error);
  }

  const { facts, tables, content, next = [] } = tally.summary();
  const notes = [];
  if (codec && count > toDecode)
    notes.push(`The table covers the first ${countText(toDecode)} records (--all covers every one).`);
  if (codec && misfits > 0) notes.push(`${plural(misfits, "record")} could not be read as ${typeLabel(codec)}.`);
  if (problem) notes.push("Only the sound records are counted.");
  if (problem) next.push(`verify ${pathWord(path)}`);
  else if (count > 0) next.push(`cat ${pathWord(path)} --limit 3`);
  return {
    facts: {
      type: codec?.typeName,
      compression: compression || "none",
      records: count,
      recordSize: sizes.cell(sizeText),
      dataSize: sizeCell(total),
      ...facts,
    },
    tables,
    content,
    notes,
    next,
    problem,
  };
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
        return recordJson(decoded, options.proto, context.limits);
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
