// Most features of a table hold one float, one small integer or one short string.
// Reading those with no loop and no count to check gains a quarter on tabular Examples.

import { type Column, FLOAT_LIST, INT64_LIST } from "./column.ts";
import { FIRST_FIELD } from "./usual-fields.ts";

/** A string's tag, and a length of one byte. */
const STRING_PREFIX = 2;

/** Whether `size` bytes of values are what `readSingle` takes for this column. */
export function isSingle({ count, list }: Column, size: number): boolean {
  if (count !== 1) return false;
  if (list === FLOAT_LIST) return size === 4;
  return list === INT64_LIST ? size === 1 : size >= STRING_PREFIX && size < STRING_PREFIX + 128;
}

/** Reads the one value from `pos` to `end`, or returns false and leaves the column as it was. */
export function readSingle(column: Column, view: DataView, buffer: ArrayBufferLike, pos: number, end: number): boolean {
  const { list, size } = column;
  if (list === FLOAT_LIST) {
    column.words[size] = view.getInt32(pos, true);
  } else if (list === INT64_LIST) {
    const byte = view.getInt8(pos);
    if (byte < 0) return false;
    column.words[2 * size] = byte;
  } else {
    const length = end - pos - STRING_PREFIX;
    if (view.getUint16(pos, true) !== (FIRST_FIELD | (length << 8))) return false;
    column.strings[size] = new Uint8Array(buffer, pos + STRING_PREFIX, length);
  }
  column.size = size + 1;
  return true;
}
