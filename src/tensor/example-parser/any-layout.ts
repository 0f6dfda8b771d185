import { Feature } from "../../messages/example/feature.ts";
import { LEN } from "../../wire/constants.ts";
import { decodeInto } from "../../wire/define.ts";
import { DecodeError, show } from "../../wire/errors.ts";
import { EMPTY_BYTES } from "../../wire/lists.ts";
import { Reader } from "../../wire/reader.ts";
import { BYTES } from "../../wire/values/bytes.ts";
import { KIND_DTYPES } from "../feature-values.ts";
import type { Column } from "./column.ts";
import type { ColumnIndex } from "./column-index.ts";

export function featurePath(row: number, column?: Column): string {
  return `records[${row}]${column ? `[${show(column.name)}]` : ""}`;
}

/** Calls `read` at each length-delimited field of the message that starts here. `read` says if it took the field. */
function eachField(r: Reader, read: (number: number) => boolean): boolean {
  for (const outer = r.enter(); r.more(outer); ) {
    const tag = r.tag();
    if ((tag & 7) !== LEN || !read(tag >>> 3)) r.skip(tag);
  }
  return true;
}

/** The encoded Features of each requested column: several if one entry gives its value in parts. */
function findFeatures(record: Uint8Array, index: ColumnIndex): Map<Column, Uint8Array[]> {
  const found = new Map<Column, Uint8Array[]>();
  const r = new Reader(record);

  function readEntry(): boolean {
    let key = EMPTY_BYTES;
    const parts: Uint8Array[] = [];
    eachField(r, (number) => {
      if (number === 1) key = BYTES.read(r);
      if (number === 2) parts.push(BYTES.read(r));
      return number === 1 || number === 2;
    });
    const column = index.get(key);
    if (column) found.set(column, parts);
    return true;
  }

  eachField(r, (number) => number === 1 && eachField(r, (inner) => inner === 1 && readEntry()));
  return found;
}

/** Reads an Example by protobuf's rules, whatever its layout, and says what is wrong with one that does not fit. */
export function readAnyLayout(record: Uint8Array, row: number, index: ColumnIndex): void {
  let current: Column | undefined;
  let start = 0;
  try {
    for (const [column, parts] of findFeatures(record, index)) {
      current = column;
      const feature = Feature.create();
      for (const part of parts) {
        start = part.byteOffset - record.byteOffset;
        decodeInto(Feature, part, undefined, feature);
      }
      if (!feature.kind) continue;
      const dtype = KIND_DTYPES[feature.kind.case];
      const data = feature.kind.value.value;
      if (dtype !== column.dtype) throw new DecodeError("BAD_VALUE", `expected ${column.dtype}, found ${dtype}`);
      if (!column.accepts(data.length)) {
        const wanted = column.count < 0 ? `a multiple of ${column.rowSize}` : column.count;
        const reason = `expected ${wanted} values for the shape [${column.shape}], found ${data.length}`;
        throw new DecodeError("BAD_VALUE", reason);
      }
      column.append(data);
      column.endRow(row);
    }
  } catch (error) {
    if (!(error instanceof DecodeError)) throw error;
    throw new DecodeError(error.code, error.reason, featurePath(row, current), start + (error.offset ?? 0));
  }
}
