// Length-delimited fields for the fast path, which gives up where a Reader would throw.

import { LEN } from "../../wire/constants.ts";

/** The field numbers of a record's two maps. */
export const FEATURES = 1;
export const FEATURE_LISTS = 2;

export const UNUSUAL = -1;
export const FIRST_FIELD = (1 << 3) | LEN;
export const SECOND_FIELD = (2 << 3) | LEN;

/** Where the content of the field at `pos` starts, once `fieldEnd` has passed it. */
export function contentStart(view: DataView, pos: number): number {
  let start = pos + 1;
  while (view.getInt8(start++) < 0);
  return start;
}

/** Where the field at `pos` ends, if it has this tag and ends within `limit`. */
export function fieldEnd(view: DataView, pos: number, tag: number, limit: number): number {
  if (pos >= limit || view.getUint8(pos) !== tag) return UNUSUAL;
  for (let at = pos + 1, length = 0, shift = 0; at < limit && shift <= 28; shift += 7) {
    const byte = view.getInt8(at++);
    if (shift === 28 && byte > 7) break;
    length |= (byte & 127) << shift;
    if (byte >= 0) return at + length > limit ? UNUSUAL : at + length;
  }
  return UNUSUAL;
}

/** Where the content of the field at `pos` starts, if it has this tag and fills all the room up to `end`. */
export function soleField(view: DataView, pos: number, tag: number, end: number): number {
  return fieldEnd(view, pos, tag, end) === end ? contentStart(view, pos) : UNUSUAL;
}
