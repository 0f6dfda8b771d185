import { checkExpansion, type SizeOptions } from "../../options/limits.ts";
import { bytesOf, encodeUtf8 } from "../../wire/bytes.ts";
import { EMPTY_BYTES, EMPTY_INT32 } from "../../wire/empty.ts";
import { show } from "../../wire/errors.ts";
import { recordPath } from "../arguments.ts";
import { BYTES_LIST, copyOf, type FeatureData, INT64_LIST, LIST_NUMBERS } from "../feature-values.ts";
import { LastHeader } from "./last-header.ts";
import { NameIndex } from "./name-index.ts";
import type { Layout } from "./spec.ts";

/** One requested feature, and its values so far in the current batch. */
export class Column {
  readonly name: string;
  readonly layout: Layout;
  readonly list: number;
  /** The values in each record, or -1 if that varies. */
  readonly count: number;
  /** The default for this batch. Each has a copy, so that no two results share its strings. */
  fallback: FeatureData | undefined;
  /** The column that came after this one in the last record. */
  next: Column = this;
  header: LastHeader = new LastHeader();
  /** The header before that. Small integers mostly switch between two sizes, so it gains 13% on tabular Examples. */
  olderHeader: LastHeader = new LastHeader();
  /** The last record that gave this column its values. */
  row = -1;
  /** The number of values so far. */
  size = 0;
  /** Numbers are held as their bits, so that no `bigint` is made and no NaN changes. Past `size` they are zero. */
  words: Int32Array = EMPTY_INT32;
  bytes: Uint8Array = EMPTY_BYTES;
  strings: Uint8Array[] = [];
  rowSplits: Int32Array = EMPTY_INT32;

  constructor(name: string, layout: Layout) {
    this.name = name;
    this.layout = layout;
    this.list = LIST_NUMBERS[layout.dtype];
    this.count = layout.count;
  }

  /** The bytes of one value, for numbers. */
  get width(): number {
    return this.list === INT64_LIST ? 8 : 4;
  }

  /** The place of this feature in the record at `row`, for errors. */
  pathAt(row: number): string {
    return `${recordPath(row)}[${show(this.name)}]`;
  }

  swapHeaders(): void {
    const { header } = this;
    this.header = this.olderHeader;
    this.olderHeader = header;
  }

  /** Starts a batch, with room for this many records. */
  begin(rows: number, options: SizeOptions | undefined): void {
    this.release();
    this.fallback = this.layout.default && copyOf(this.layout.default);
    this.row = -1;
    this.size = 0;
    this.grow(rows, options);
  }

  /** Makes room for this many records in all. */
  grow(rows: number, options: SizeOptions | undefined): void {
    const { count, bytes, rowSplits } = this;
    if (count > 0) this.checkSize(rows * count, options);
    if (count < 0) {
      this.rowSplits = new Int32Array(rows + 1);
      this.rowSplits.set(rowSplits);
    }
    if (this.list === BYTES_LIST) {
      if (count > 0 && this.size === 0) this.strings = new Array(rows * count);
    } else if (count >= 0 || bytes === EMPTY_BYTES) {
      this.#allocate(rows * Math.abs(count));
      this.bytes.set(bytes);
    }
  }

  /** Lets go of the batch, whose memory now belongs to the caller. */
  release(): void {
    this.fallback = undefined;
    this.words = EMPTY_INT32;
    this.bytes = EMPTY_BYTES;
    this.strings = [];
    this.rowSplits = EMPTY_INT32;
  }

  /** Makes room for more numbers in a column of varying length. */
  reserve(count: number): void {
    if ((this.size + count) * this.width <= this.bytes.length) return;
    const old = this.bytes;
    this.#allocate(2 * (this.size + count));
    this.bytes.set(old);
  }

  /** Takes back the values from `size` on. */
  truncate(size: number): void {
    if (this.list !== BYTES_LIST) this.bytes.fill(0, size * this.width, this.size * this.width);
    this.size = size;
  }

  /** Takes back what the record at `row` has added. */
  rewind(row: number): void {
    this.truncate(this.count < 0 ? this.rowSplits[row] : row * this.count);
    this.row = -1;
  }

  /** Notes that the record at `row` has added all its values. */
  endRow(row: number): void {
    this.row = row;
    if (this.count < 0) this.rowSplits[row + 1] = this.size;
  }

  accepts(count: number): boolean {
    return this.count < 0 ? count % this.layout.rowSize === 0 : count === this.count;
  }

  append(data: FeatureData): void {
    if (Array.isArray(data)) {
      for (const item of data) this.strings[this.size++] = item;
      return;
    }
    this.reserve(data.length);
    this.bytes.set(bytesOf(data), this.size * this.width);
    this.size += data.length;
  }

  /** All the values of the batch, in an array that owns exactly its buffer. */
  values(): FeatureData {
    if (this.list === BYTES_LIST) {
      this.strings.length = this.size;
      return this.strings;
    }
    const size = this.size * this.width;
    const { buffer } = size === this.bytes.length ? this.bytes : this.bytes.slice(0, size);
    return this.list === INT64_LIST ? new BigInt64Array(buffer) : new Float32Array(buffer);
  }

  /** Defaults and padding can make a column far larger than its records. */
  checkSize(count: number, options: SizeOptions | undefined): void {
    checkExpansion(count, this.list === BYTES_LIST ? undefined : this.width, options, this.layout.path);
  }

  #allocate(count: number): void {
    const buffer = new ArrayBuffer(count * this.width);
    this.words = new Int32Array(buffer);
    this.bytes = new Uint8Array(buffer);
  }
}

export type ColumnIndex = NameIndex<Column>;

export function indexOf(columns: readonly Column[]): ColumnIndex {
  const index = new NameIndex<Column>();
  for (const column of columns) index.add(encodeUtf8(column.name), column);
  return index;
}
