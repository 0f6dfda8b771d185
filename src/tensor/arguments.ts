// Checks of what callers pass to this layer.

import { DecodeError, mismatch, refuseValue } from "../wire/errors.ts";
import { isBytes, isPlainObject } from "../wire/kinds.ts";

/** No options in place of the index that `rows.map(exampleFrom)` passes. */
export function unlessIndex(options: unknown): unknown {
  return typeof options === "number" ? undefined : options;
}

/** Refuses the bytes of a message where the message belongs. */
export function checkDecoded(message: unknown, typeName: string): void {
  if (!isPlainObject(message)) refuseValue(typeName, `a message, such as ${typeName}.decode gives`, message);
}

/** The path of a record of a batch in errors. */
export function recordPath(row: number): string {
  return `records[${row}]`;
}

/** Takes a path that starts with `recordPath` apart. */
export function splitRecordPath(path: string): { row: number; rest: string } | undefined {
  const [, row, rest] = /^records\[(\d+)\](.*)$/s.exec(path) ?? [];
  return row === undefined ? undefined : { row: Number(row), rest };
}

/** Refuses anything but an array of serialized messages. */
export function checkRecords(records: readonly Uint8Array[], typeName: string): void {
  if (!Array.isArray(records)) {
    throw new DecodeError("BAD_INPUT", mismatch(`an array of serialized ${typeName}s`, records));
  }
  const row = records.findIndex((record) => !isBytes(record));
  if (row >= 0) throw new DecodeError("BAD_INPUT", mismatch("a Uint8Array", records[row]), recordPath(row));
}
