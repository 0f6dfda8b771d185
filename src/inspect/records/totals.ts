// Sums up the records of one file, or of the files of a dataset.

import { recordsIn } from "../../files/records/framing.ts";
import { Event, Example, SequenceExample, TensorProto } from "../../messages/index.ts";
import { ExampleListWithContext, PredictionLog } from "../../messages/serving/index.ts";
import type { Compression } from "../../options/compression.ts";
import type { Codec } from "../../wire/types.ts";
import type { Context } from "../context.ts";
import { attempt, type DataError, type Fault, faultAt, faultOf, isDataError, problemOf } from "../faults.ts";
import { typeLabel } from "../messages/types.ts";
import type { Place } from "../place.ts";
import { type Heading, type Range, Span } from "../report.ts";
import { plural } from "../wording.ts";
import { type EventFacts, eventTally } from "./events.ts";
import { type ExampleFacts, exampleTally } from "./examples.ts";
import { messageTally, type PreviewFacts, previewTally, tensorTally } from "./preview.ts";
import { type RecordFile, runsIn } from "./runs.ts";
import { rankingTally, requestTally, type ServingFacts } from "./serving.ts";

/** What the records' type adds to a summary. */
interface TypeFacts extends ExampleFacts, EventFacts, ServingFacts, PreviewFacts {
  notes?: string[];
}

/** Which tables it has depends on `type`. */
export interface RecordFacts extends TypeFacts {
  /** Such as `tensorflow.Example`. Absent for raw bytes. */
  type?: string;
  /** Only the files of a dataset can be `mixed`. */
  compression: Exclude<Compression, ""> | "none" | "mixed";
  records: number;
  recordSize?: Range;
  /** In bytes, after decompression and without the framing. */
  dataSize: number;
  /** Set if the tables cover only so many records of each file. The option `all` covers every one. */
  sampled?: number;
}

/** Sums up records one by one, keeping none of them. */
export interface Tally {
  /** Throws `DecodeError` for a record of another type. */
  add(record: Uint8Array): void;
  facts(): TypeFacts;
}

/** Every record is counted and checked, but decoding is slower, and this many show what a file holds. */
const DECODED_RECORDS = 10_000;

function tallyFor({ codec }: RecordFile, context: Context): Tally {
  const { limits, type } = context;
  if (codec === Example || codec === SequenceExample) return exampleTally(limits);
  if (codec === Event) return eventTally(limits);
  if (codec === PredictionLog) return requestTally(limits);
  if (codec === ExampleListWithContext) return rankingTally(limits);
  if (codec === TensorProto) return tensorTally(limits);
  return codec ? messageTally(codec, context) : previewTally(type === undefined, limits);
}

export class RecordTotals {
  /** The first fault. */
  damage: Fault | undefined;
  readonly #context: Context;
  readonly #sizes = new Span();
  readonly #compressions = new Set<RecordFacts["compression"]>();
  /** The first file that has any records settles the type. */
  #first: { codec: Codec | undefined; tally: Tally } | undefined;
  #count = 0;
  #bytes = 0;
  #misfits = 0;
  #isSampled = false;

  constructor(context: Context) {
    this.#context = context;
  }

  get codec(): Codec | undefined {
    return this.#first?.codec;
  }

  /** Reads a file to its end, and returns how many sound records it has. */
  async add(file: RecordFile): Promise<number> {
    const context = this.#context;
    const { codec, place } = file;
    if (!this.#first || this.#count === 0) this.#first = { codec, tally: tallyFor(file, context) };
    const { tally } = this.#first;
    const toDecode = context.all || codec === Event ? Number.POSITIVE_INFINITY : DECODED_RECORDS;
    const onDamage = (error: DataError): void => this.fault(error, place);
    let count = 0;
    try {
      // An event file that ends inside a record is most likely still being written.
      for await (const run of runsIn(file, { onDamage, growing: codec === Event }, context)) {
        for (const length of run.lengths) {
          this.#bytes += length;
          this.#sizes.add(length);
        }
        for (const record of count < toDecode ? recordsIn(run).slice(0, toDecode - count) : []) {
          if (isDataError(attempt(() => tally.add(record)))) this.#misfits++;
        }
        count += run.lengths.length;
      }
    } catch (error) {
      onDamage(faultOf(error));
    }
    this.#count += count;
    this.#isSampled ||= count > toDecode;
    this.#compressions.add(file.compression || "none");
    return count;
  }

  fault(error: DataError | undefined, place: Place): void {
    this.damage ??= error && faultAt(error, place);
  }

  facts(): RecordFacts & Pick<Heading<string>, "problem" | "option"> {
    const { codec } = this;
    const { notes = [], ...facts } = this.#first?.tally.facts() ?? {};
    if (codec && this.#misfits > 0)
      notes.push(`${plural(this.#misfits, "record")} could not be read as ${typeLabel(codec)}.`);
    if (this.damage) notes.push("Only the sound records are counted.");
    const [compression = "none", other] = this.#compressions;
    return {
      type: codec?.typeName,
      compression: other ? "mixed" : compression,
      records: this.#count,
      recordSize: this.#sizes.range(Number),
      dataSize: this.#bytes,
      sampled: codec && this.#isSampled ? DECODED_RECORDS : undefined,
      ...facts,
      notes,
      ...problemOf(this.damage),
    };
  }
}
