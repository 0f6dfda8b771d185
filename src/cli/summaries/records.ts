import type { FileError } from "../../files/file-error.ts";
import { scanRecords } from "../../files/records/scan.ts";
import { Event, Example, SequenceExample, TensorProto } from "../../messages/index.ts";
import type { Context } from "../context.ts";
import { attempt, faultOf, isDataError } from "../errors.ts";
import type { SubjectOf } from "../identify/subject.ts";
import { typeLabel } from "../identify/type-names.ts";
import { type Row, Span, sizeCell } from "../output/cells.ts";
import { countText, plural, shellWord, sizeText } from "../output/format.ts";
import type { Summary } from "../output/report.ts";
import { eventTally } from "./events.ts";
import { exampleTally } from "./examples.ts";
import { previewOf } from "./preview.ts";
import type { Tally } from "./tally.ts";
import { tensorTally } from "./tensors.ts";

/** Every record is counted and checked, but decoding is slower, and this many show what a file holds. */
const DECODED_RECORDS = 10_000;
const PREVIEW_RECORDS = 5;

function previewTally(): Tally {
  const rows: Row[] = [];
  return {
    add(record) {
      if (rows.length >= PREVIEW_RECORDS) return;
      rows.push({ record: rows.length, size: sizeCell(record.length), content: previewOf(record) });
    },
    summary: () => ({ tables: [{ name: "firstRecords", rows }] }),
  };
}

function tallyFor({ codec, path }: SubjectOf<"records">, { options }: Context): Tally {
  if (codec === Example || codec === SequenceExample) return exampleTally(options.limits);
  if (codec === Event) return eventTally(path, options.limits);
  return codec === TensorProto ? tensorTally(options.limits) : previewTally();
}

export async function recordsSummary(subject: SubjectOf<"records">, context: Context): Promise<Summary> {
  const { input, codec, compression, path } = subject;
  const tally = tallyFor(subject, context);
  const toDecode = context.options.all || codec === Event ? Number.POSITIVE_INFINITY : DECODED_RECORDS;
  const sizes = new Span();
  let [count, total, misfits] = [0, 0, 0];
  let problem: Error | undefined;
  const onDamage = (error: FileError) => {
    problem ??= error;
  };
  try {
    // An event file that ends inside a record is most likely still being written.
    const settings = { ...context.options.limits, onDamage, growing: codec === Event };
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

  const { facts, tables, next = [] } = tally.summary();
  const notes = [];
  if (codec && count > toDecode)
    notes.push(`The table covers the first ${countText(toDecode)} records (--all covers every one).`);
  if (codec && misfits > 0) notes.push(`${plural(misfits, "record")} could not be read as ${typeLabel(codec)}.`);
  if (problem) notes.push("Only the sound records are counted.");
  if (problem) next.push(`verify ${shellWord(path)}`);
  else if (count > 0) next.push(`cat ${shellWord(path)} --limit 3`);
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
    notes,
    next,
    problem,
  };
}
