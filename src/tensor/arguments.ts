// Checks of what callers pass to this layer.
import { checkOptions } from "../options/checks.ts";
import { DecodeError, mismatch, refuseValue } from "../wire/errors.ts";
import { isBytes, isPlainObject } from "../wire/kinds.ts";

/** As `checkOptions`, but for the index that `rows.map(exampleFrom)` passes in their place. */
export function checkOptionsOrIndex(options: unknown): void {
  if (typeof options !== "number") checkOptions(options);
}

/** Refuses a key that would otherwise be ignored, such as a misspelt one. */
export function checkKeys(value: unknown, path: string, keys: readonly string[]): void {
  const choices = (): string => `${keys.slice(0, -1).join(", ")} or ${keys.at(-1)}`;
  if (!isPlainObject(value)) refuseValue(path, `an object with ${choices()}`, value);
  const stray = Object.keys(value).find((key) => !keys.includes(key));
  if (stray !== undefined) refuseValue(path, choices(), stray);
}

/** Refuses the bytes of a message where the message belongs. */
export function checkDecoded(message: unknown, typeName: string): void {
  if (!isPlainObject(message)) refuseValue(typeName, `a message, such as ${typeName}.decode gives`, message);
}

/** The path of a record of a batch in errors. */
export function recordPath(row: number): string {
  return `records[${row}]`;
}

/** Refuses anything but an array of serialized messages. */
export function checkRecords(records: readonly Uint8Array[], typeName: string): void {
  if (!Array.isArray(records)) {
    throw new DecodeError("BAD_INPUT", mismatch(`an array of serialized ${typeName}s`, records));
  }
  const row = records.findIndex((record) => !isBytes(record));
  if (row >= 0) throw new DecodeError("BAD_INPUT", mismatch("a Uint8Array", records[row]), recordPath(row));
}
