import { slotOf } from "../../wire/recent-strings.ts";
import type { Column } from "./column.ts";

export function hasKey(column: Column, bytes: Uint8Array, start: number, length: number): boolean {
  const { key } = column;
  if (key.length !== length) return false;
  // From the end, where names such as `count_1` and `count_2` differ.
  for (let i = length - 1; i >= 0; i--) if (key[i] !== bytes[start + i]) return false;
  return true;
}

/** Finds columns by the bytes of their names, so that no string is made. */
export class ColumnIndex {
  readonly #bySlot = new Map<number, Column>();

  constructor(columns: readonly Column[]) {
    for (const column of columns) {
      const slot = slotOf(column.key, 0, column.key.length);
      column.sameHash = this.#bySlot.get(slot);
      this.#bySlot.set(slot, column);
    }
  }

  find(bytes: Uint8Array, start: number, length: number): Column | undefined {
    let column = this.#bySlot.get(slotOf(bytes, start, length));
    while (column && !hasKey(column, bytes, start, length)) column = column.sameHash;
    return column;
  }
}
