// Sums up the records of one file, or of the files of a dataset.
import type { FileError } from "../../files/file-error.ts";
import { scanRecords } from "../../files/records/scan.ts";
import { Event, Example, SequenceExample, TensorProto } from "../../messages/index.ts";
import { ExampleListWithContext, PredictionLog } from "../../messages/serving/index.ts";
import type { Compression } from "../../options/compression.ts";
import type { Codec } from "../../wire/types.ts";
import type { Context } from "../context.ts";
import { attempt, faultOf, isDataError } from "../faults.ts";
import type { RecordFile } from "../format.ts";
import { typeLabel } from "../messages/type-label.ts";
import { Span, sizeCell } from "../report/cells.ts";
import type { Summary } from "../report/summary.ts";
import type { Range } from "../report/types.ts";
import { countText, pathWord, plural, sizeText } from "../report/wording.ts";
import { type EventFacts, eventTally } from "./events.ts";
import { type ExampleFacts, exampleTally } from "./examples.ts";
import { messageTally, type PreviewFacts, previewTally } from "./preview.ts";
import { rankingTally, requestTally, type ServingFacts } from "./serving.ts";
import type { Tally } from "./tally.ts";
import { type TensorFacts, tensorTally } from "./tensors.ts";

/** Which tables it has depends on `type`. */
export interface RecordFacts extends ExampleFacts, EventFacts, TensorFacts, ServingFacts, PreviewFacts {
  /** Such as `tensorflow.Example`. Absent for raw bytes. */
  type?: string;
  /** Only the files of a dataset can be `mixed`. */
  compression: Exclude<Compression, ""> | "none" | "mixed";
  records: number;
  recordSize?: Range;
  /** In bytes, after decompression and without the framing. */
  dataSize: number;
}

/** Every record is counted and checked, but decoding is slower, and this many show what a file holds. */
const DECODED_RECORDS = 10_000;

function tallyFor({ codec, place }: RecordFile, context: Context): Tally {
  const { limits, type } = context;
  if (codec === Example || codec === SequenceExample) return exampleTally(limits);
  if (codec === Event) return eventTally(place.path, limits);
  if (codec === PredictionLog) return requestTally(limits);
  if (codec === ExampleListWithContext) return rankingTally(limits);
  if (codec === TensorProto) return tensorTally(limits);
  return codec ? messageTally(codec, place.path, context) : previewTally(place.path, type === undefined, limits);
}

export class RecordTotals {
  readonly #context: Context;
  readonly #sizes = new Span();
  readonly #compressions = new Set<string>();
  /** The first file that has any records settles the type. */
  #first: { file: RecordFile; tally: Tally } | undefined;
  #count = 0;
  #bytes = 0;
  #misfits = 0;
  #files = 0;
  #isSampled = false;
  #damage: { problem: Error; path: string } | undefined;

  constructor(context: Context) {
    this.#context = context;
  }

  get codec(): Codec | undefined {
    return this.#first?.file.codec;
  }

  /** Reads a file to its end, and returns how many sound records it has. */
  async add(file: RecordFile): Promise<number> {
    const { all, limits } = this.#context;
    if (!this.#first || this.#count === 0) this.#first = { file, tally: tallyFor(file, this.#context) };
    const { tally } = this.#first;
    const toDecode = all || file.codec === Event ? Number.POSITIVE_INFINITY : DECODED_RECORDS;
    const onDamage = (error: FileError) => this.fault(error, file.place.path);
    let count = 0;
    try {
      // An event file that ends inside a record is most likely still being written.
      const settings = { ...limits, onDamage, growing: file.codec === Event };
      for await (const { records } of scanRecords(file.input.stream(), settings)) {
        for (const record of records) {
          this.#bytes += record.length;
          this.#sizes.add(record.length);
          if (count++ < toDecode && isDataError(attempt(() => tally.add(record)))) this.#misfits++;
        }
      }
    } catch (error) {
      this.fault(faultOf(error), file.place.path);
    }
    this.#files++;
    this.#count += count;
    this.#isSampled ||= count > toDecode;
    this.#compressions.add(file.compression || "none");
    return count;
  }

  fault(problem: Error, path: string): void {
    this.#damage ??= { problem, path };
  }

  summary(): Summary {
    const { codec } = this;
    const { facts, tables, content, notes = [], next = [] } = this.#first?.tally.summary() ?? {};
    if (codec && this.#isSampled) {
      const each = this.#files > 1 ? " of each file" : "";
      notes.push(`The table covers the first ${countText(DECODED_RECORDS)} records${each} (--all covers every one).`);
    }
    if (codec && this.#misfits > 0)
      notes.push(`${plural(this.#misfits, "record")} could not be read as ${typeLabel(codec)}.`);
    if (this.#damage) {
      notes.push("Only the sound records are counted.");
      next.push(`verify ${pathWord(this.#damage.path)}`);
    } else if (this.#first && this.#count > 0) {
      next.push(`cat ${pathWord(this.#first.file.place.path)} --limit 3`);
    }
    const [compression = "none", other] = this.#compressions;
    return {
      facts: {
        type: codec?.typeName,
        compression: other ? "mixed" : compression,
        records: this.#count,
        recordSize: this.#sizes.cell(sizeText),
        dataSize: sizeCell(this.#bytes),
        ...facts,
      },
      tables,
      content,
      notes,
      next,
      problem: this.#damage?.problem,
    };
  }
}
