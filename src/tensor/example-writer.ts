// Writes Examples and SequenceExamples value by value, with no message between. The bytes are those of `encode`.

import { concatBytes, encodeUtf8, putVarint } from "../wire/bytes.ts";
import { LEN } from "../wire/constants.ts";
import { Writer } from "../wire/writer.ts";
import { FEATURE_LISTS, FEATURES } from "./example-parser/usual-fields.ts";
import { BYTES_LIST, type FeatureDType, LIST_NUMBERS } from "./feature-values.ts";

/** The longest content whose length takes one byte. */
const SHORT_FIELD = 127;

/** Up to this many bytes, a loop copies sooner than a view and `set` do. */
const SHORT_COPY = 48;

/** A feature's name and dtype, encoded once for all records. */
export class FeatureKey {
  readonly name: Uint8Array;
  /** The field number in `Feature`, or 0 for a feature with no kind. */
  readonly list: number;
  /** What stands before the value in an entry of one short value, with zeros in place of the lengths that vary. */
  readonly header: Float64Array;
  readonly headerSize: number;

  constructor(name: string, dtype: FeatureDType | undefined) {
    this.name = encodeUtf8(name);
    this.list = dtype ? LIST_NUMBERS[dtype] : 0;
    const fields = (...numbers: number[]) => Uint8Array.from(numbers.flatMap((number) => [(number << 3) | LEN, 0]));
    const header = concatBytes([fields(1, 1), this.name, fields(2, this.list, 1), new Uint8Array(7)]);
    header[3] = this.name.length;
    this.headerSize = header.length - 7;
    // No eight of these bytes are a NaN, which a copy could change: UTF-8 has no 0xff, and no 0x7f after 0xf0.
    this.header = new Float64Array(header.buffer, 0, header.length >> 3);
  }
}

function varintSize(low: number, high: number): number {
  const bits = high === 0 ? 32 - Math.clz32(low | 1) : 64 - Math.clz32(high);
  return ((bits + 6) / 7) | 0;
}

function copyBytes(source: Uint8Array, start: number, end: number, target: Uint8Array, at: number): void {
  if (end - start > SHORT_COPY) target.set(source.subarray(start, end), at);
  else for (let from = start, to = at; from < end; ) target[to++] = source[from++];
}

/** Each `open…` needs its `close…`. Floats are given as their bits, and integers as two halves. */
export class ExampleWriter {
  readonly output: Writer = new Writer();
  /** Where the content of each open field starts. */
  readonly #starts: number[] = [];

  openFeatures(): void {
    this.#open(FEATURES);
  }

  openFeatureLists(): void {
    this.#open(FEATURE_LISTS);
  }

  /** One step of a feature list. */
  openStep(): void {
    this.#open(1);
  }

  /** Ends the features, the feature lists or a step. */
  close(): void {
    this.output.close(this.#starts.pop() as number);
  }

  /** A named feature, which holds a list, or a named feature list, which holds steps. */
  openEntry({ name }: FeatureKey): void {
    this.#open(1);
    this.addString(name, 0, name.length);
    this.#open(2);
  }

  closeEntry(): void {
    this.close();
    this.close();
  }

  openList({ list }: FeatureKey): void {
    if (list !== 0) this.#open(list);
    if (list > BYTES_LIST) this.#open(1);
  }

  closeList({ list }: FeatureKey): void {
    if (list > BYTES_LIST) {
      const start = this.#starts.pop() as number;
      // An empty run is left out.
      if (start === this.output.length) this.output.length -= 2;
      else this.output.close(start);
    }
    if (list !== 0) this.close();
  }

  addFloat(bits: number): void {
    const w = this.output;
    w.reserve(0);
    w.data.setInt32(w.length, bits, true);
    w.length += 4;
  }

  addInt64(low: number, high: number): void {
    this.output.reserve(0);
    this.output.varint(low, high);
  }

  addString(source: Uint8Array, start: number, end: number): void {
    this.output.tag(1, LEN);
    this.output.varint(end - start, 0);
    this.addBytes(source, start, end);
  }

  /** Bytes as they are, such as those of several floats. */
  addBytes(source: Uint8Array, start: number, end: number): void {
    const w = this.output;
    w.reserve(end - start);
    copyBytes(source, start, end, w.bytes, w.length);
    w.length += end - start;
  }

  /** A whole entry of one float. */
  float(key: FeatureKey, bits: number): void {
    const at = this.#shortEntry(key, 4);
    if (at >= 0) this.output.data.setInt32(at, bits, true);
    else this.#openLong(key).addFloat(bits);
    if (at < 0) this.#closeLong(key);
  }

  /** A whole entry of one integer. */
  int64(key: FeatureKey, low: number, high: number): void {
    const at = this.#shortEntry(key, varintSize(low, high));
    if (at >= 0) putVarint(this.output.bytes, at, low, high);
    else this.#openLong(key).addInt64(low, high);
    if (at < 0) this.#closeLong(key);
  }

  /** A whole entry of one string. */
  string(key: FeatureKey, source: Uint8Array, start: number, end: number): void {
    const at = this.#shortEntry(key, end - start);
    if (at >= 0) copyBytes(source, start, end, this.output.bytes, at);
    else this.#openLong(key).addString(source, start, end);
    if (at < 0) this.#closeLong(key);
  }

  #open(number: number): void {
    this.#starts.push(this.output.open(number));
  }

  /** Writes the header of an entry whose lengths all take one byte, and gives the place for its value. Otherwise -1. */
  #shortEntry({ header, headerSize }: FeatureKey, size: number): number {
    const entrySize = headerSize - 2 + size;
    if (entrySize > SHORT_FIELD) return -1;
    const w = this.output;
    w.reserve(entrySize);
    const { data, length } = w;
    for (let i = 0; i < header.length; i++) data.setFloat64(length + 8 * i, header[i], true);
    const end = length + headerSize;
    data.setUint8(length + 1, entrySize);
    data.setUint8(end - 5, size + 4);
    data.setUint8(end - 3, size + 2);
    data.setUint8(end - 1, size);
    w.length = end + size;
    return end;
  }

  #openLong(key: FeatureKey): this {
    this.openEntry(key);
    this.openList(key);
    return this;
  }

  #closeLong(key: FeatureKey): void {
    this.closeList(key);
    this.closeEntry();
  }
}
