import type { Summary } from "../report/summary.ts";

/** Sums up records one by one, keeping none of them. */
export interface Tally {
  /** Throws `DecodeError` for a record of another type. */
  add(record: Uint8Array): void;
  summary(): Summary;
}

/** A map's value for a key, made when it is first asked for. */
export function entryFor<T>(map: Map<string, T>, key: string, make: () => T): T {
  const value = map.get(key) ?? make();
  map.set(key, value);
  return value;
}
