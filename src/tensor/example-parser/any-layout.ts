// Reads records by protobuf's rules, whatever their layout, and says what is wrong with one that does not fit.

import { Feature } from "../../messages/example/feature.ts";
import { LEN } from "../../wire/constants.ts";
import { readWhole } from "../../wire/decode.ts";
import { EMPTY_BYTES } from "../../wire/empty.ts";
import { DecodeError } from "../../wire/errors.ts";
import { Reader } from "../../wire/reader.ts";
import { recordPath } from "../arguments.ts";
import { type FeatureData, KIND_DTYPES } from "../feature-values.ts";
import type { Column, ColumnIndex } from "./column.ts";
import { FEATURES } from "./usual-fields.ts";

/** Calls `read` at each length-delimited field of the message that starts here. `read` says if it took the field. */
export function eachField(r: Reader, read: (number: number) => boolean): boolean {
  for (const outer = r.enter(); r.more(outer); ) {
    const tag = r.tag();
    if ((tag & 7) !== LEN || !read(tag >>> 3)) r.skip(tag);
  }
  return true;
}

/** The content of the length-delimited field whose tag was just read. */
export function contentOf(r: Reader): Uint8Array {
  return r.input.subarray(r.take(r.length()), r.pos);
}

/** Gives an error in a part of a record its place: `path`, and an offset that counts from `start`. */
export function placed(error: unknown, path: string, start: number): unknown {
  if (!(error instanceof DecodeError)) return error;
  return new DecodeError(error.code, error.reason, path, start + (error.offset ?? 0), error.option);
}

/** The encoded values of the requested entries of one map: several if an entry gives its value in parts. */
export function findEntries(
  record: Uint8Array,
  row: number,
  map: number,
  index: ColumnIndex,
): Map<Column, Uint8Array[]> {
  const found = new Map<Column, Uint8Array[]>();
  const r = new Reader(record);

  function readEntry(): boolean {
    let key = EMPTY_BYTES;
    const parts: Uint8Array[] = [];
    eachField(r, (number) => {
      if (number === 1) key = contentOf(r);
      if (number === 2) parts.push(contentOf(r));
      return number === 1 || number === 2;
    });
    const column = index.get(key);
    if (column) found.set(column, parts);
    return true;
  }

  try {
    eachField(r, (number) => number === map && eachField(r, (inner) => inner === 1 && readEntry()));
  } catch (error) {
    throw placed(error, recordPath(row), 0);
  }
  return found;
}

/** The values of a Feature, which must have the column's dtype. Undefined if it has no kind. */
export function dataFor({ layout }: Column, { kind }: Feature): FeatureData | undefined {
  if (!kind) return undefined;
  const dtype = KIND_DTYPES[kind.case];
  if (dtype !== layout.dtype) throw new DecodeError("BAD_VALUE", `expected ${layout.dtype}, found ${dtype}`);
  return kind.value.value;
}

export function wrongCount(wanted: number | string, shape: readonly number[] | undefined, found: number): DecodeError {
  return new DecodeError("BAD_VALUE", `expected ${wanted} values for the shape [${shape}], found ${found}`);
}

/** Reads the features of an Example, or the context of a SequenceExample. */
export function readAnyLayout(record: Uint8Array, row: number, index: ColumnIndex): void {
  for (const [column, parts] of findEntries(record, row, FEATURES, index)) {
    let start = 0;
    try {
      const feature = Feature.create();
      for (const part of parts) {
        start = part.byteOffset - record.byteOffset;
        readWhole(Feature, new Reader(part), feature);
      }
      const data = dataFor(column, feature);
      if (!data) continue;
      const { count, rowSize, shape } = column.layout;
      if (!column.accepts(data.length))
        throw wrongCount(count < 0 ? `a multiple of ${rowSize}` : count, shape, data.length);
      column.append(data);
      column.endRow(row);
    } catch (error) {
      throw placed(error, column.pathAt(row), start);
    }
  }
}
