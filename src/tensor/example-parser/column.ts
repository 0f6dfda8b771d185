import { checkExpansion, type SizeOptions } from "../../options/limits.ts";
import { bytesOf } from "../../wire/bytes.ts";
import { refuseValue, show } from "../../wire/errors.ts";
import { EMPTY_BYTES, EMPTY_INT32 } from "../../wire/lists.ts";
import { encodeUtf8 } from "../../wire/utf8.ts";
import type { Tensor, TensorData } from "../dtypes.ts";
import {
  type FeatureData,
  type FeatureDType,
  type FeatureInput,
  featureData,
  featureFrom,
  isFeatureDType,
} from "../feature-values.ts";
import { elementCount, isShape } from "../shape.ts";
import { LastHeader } from "./last-header.ts";

/** What `exampleParser` is to make of one feature. */
export interface FeatureSpec {
  dtype: FeatureDType;
  /**
   * Each record's shape. With -1 first, records may hold any number of rows and are padded to the longest.
   * With no shape, they may hold any number of values.
   */
  shape?: readonly number[];
  /** For a record that lacks the feature, as many values as the shape holds. With -1 first, the value to pad with. */
  default?: FeatureInput;
}

/** Lists of several lengths, joined. Record `i` has the values from `rowSplits[i]` up to `rowSplits[i + 1]`. */
export interface RaggedColumn<D extends FeatureDType = FeatureDType> {
  values: TensorData[D];
  rowSplits: Int32Array;
}

/** The field numbers in `Feature`. */
export const BYTES_LIST = 1;
export const FLOAT_LIST = 2;
export const INT64_LIST = 3;

/** One requested feature, and its values so far in the current batch. */
export class Column {
  readonly name: string;
  readonly key: Uint8Array;
  readonly dtype: FeatureDType;
  readonly list: number;
  readonly shape: readonly number[] | undefined;
  /** The values in each record, or -1 if that varies. */
  readonly count: number;
  /** A record's values must be a multiple of this. */
  readonly rowSize: number;
  readonly #default: FeatureData | undefined;
  /** The default for this batch. Strings are copied for each, so that no two results share them. */
  fallback: FeatureData | undefined;
  /** The column that came after this one in the last record. */
  next: Column = this;
  readonly header: LastHeader = new LastHeader();
  /** The last record that gave this column its values. */
  row = -1;
  /** The number of values so far. */
  size = 0;
  /** Numbers are held as their bits, so that no `bigint` is made and no NaN changes. Past `size` they are zero. */
  words: Int32Array = EMPTY_INT32;
  bytes: Uint8Array = EMPTY_BYTES;
  strings: Uint8Array[] = [];
  rowSplits: Int32Array = EMPTY_INT32;

  constructor(name: string, spec: FeatureSpec) {
    const path = `spec[${show(name)}]`;
    if (!isFeatureDType(spec?.dtype)) refuseValue(path, "the dtype float32, int64 or string", spec?.dtype);
    const { dtype, shape } = spec;
    const isPadded = Array.isArray(shape) && shape[0] === -1;
    if (shape !== undefined && !isShape(isPadded ? shape.slice(1) : shape)) {
      refuseValue(path, "a shape with -1 first or nowhere", `${shape}`);
    }
    this.name = name;
    this.key = encodeUtf8(name);
    this.dtype = dtype;
    this.list = { string: BYTES_LIST, float32: FLOAT_LIST, int64: INT64_LIST }[dtype];
    this.shape = shape;
    this.count = shape && !isPadded ? elementCount(shape) : -1;
    this.rowSize = isPadded ? elementCount(shape.slice(1)) : 1;
    if (this.rowSize === 0) refuseValue(path, "rows that hold values", `${shape}`);
    if (spec.default === undefined) return;
    if (!shape) refuseValue(path, "a shape beside the default", shape);
    this.#default = featureData(featureFrom(spec.default, dtype, () => path));
    const wanted = isPadded ? 1 : this.count;
    if (this.#default.length !== wanted) refuseValue(path, `a default of ${wanted} values`, this.#default.length);
  }

  /** The bytes of one value, for numbers. */
  get width(): number {
    return this.list === INT64_LIST ? 8 : 4;
  }

  begin(rows: number, options: SizeOptions | undefined): void {
    if (this.count > 0) this.#checkSize(rows * this.count, options);
    this.fallback = Array.isArray(this.#default) ? this.#default.map((item) => new Uint8Array(item)) : this.#default;
    this.row = -1;
    this.size = 0;
    this.rowSplits = this.count < 0 ? new Int32Array(rows + 1) : EMPTY_INT32;
    if (this.list === BYTES_LIST) this.strings = this.count < 0 ? [] : new Array(rows * this.count);
    else this.#allocate(rows * (this.count < 0 ? 1 : this.count));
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

  /** Takes back what the record at `row` has added. */
  rewind(row: number): void {
    const size = this.count < 0 ? this.rowSplits[row] : row * this.count;
    this.bytes.fill(0, size * this.width, this.size * this.width);
    this.row = -1;
    this.size = size;
  }

  /** Notes that the record at `row` has added all its values. */
  endRow(row: number): void {
    this.row = row;
    if (this.count < 0) this.rowSplits[row + 1] = this.size;
  }

  accepts(count: number): boolean {
    return this.count < 0 ? count % this.rowSize === 0 : count === this.count;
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

  finish(rows: number, options: SizeOptions | undefined): Tensor | RaggedColumn {
    const { dtype, shape, rowSplits } = this;
    const values = this.#values();
    if (!shape) return { values, rowSplits };
    if (this.count < 0) return this.#padded(values, rows, options);
    return { dtype, shape: [rows, ...shape], data: values } as Tensor;
  }

  /** Defaults and padding can make a column far larger than its records. */
  #checkSize(count: number, options: SizeOptions | undefined): void {
    checkExpansion(count, this.list === BYTES_LIST ? undefined : this.width, options, `spec[${show(this.name)}]`);
  }

  #allocate(count: number): void {
    const buffer = new ArrayBuffer(count * this.width);
    this.words = new Int32Array(buffer);
    this.bytes = new Uint8Array(buffer);
  }

  #values(): FeatureData {
    if (this.list === BYTES_LIST) {
      this.strings.length = this.size;
      return this.strings;
    }
    const size = this.size * this.width;
    const { buffer } = size === this.bytes.length ? this.bytes : this.bytes.slice(0, size);
    return this.list === INT64_LIST ? new BigInt64Array(buffer) : new Float32Array(buffer);
  }

  #padded(values: FeatureData, rows: number, options: SizeOptions | undefined): Tensor {
    const { dtype, rowSplits } = this;
    let longest = 0;
    for (let row = 0; row < rows; row++) longest = Math.max(longest, rowSplits[row + 1] - rowSplits[row]);
    if (rows * longest > values.length) this.#checkSize(rows * longest, options);
    const data = new (values.constructor as ArrayConstructor)(rows * longest);
    if (this.fallback || Array.isArray(values)) data.fill(this.fallback?.[0] ?? EMPTY_BYTES);
    for (let row = 0; row < rows; row++) {
      for (let at = rowSplits[row]; at < rowSplits[row + 1]; at++) {
        data[row * longest + at - rowSplits[row]] = values[at];
      }
    }
    return { dtype, shape: [rows, longest / this.rowSize, ...(this.shape?.slice(1) ?? [])], data } as Tensor;
  }
}
