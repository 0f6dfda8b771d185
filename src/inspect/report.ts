// The parts that the results of several formats share.

/** What every result starts with. */
export interface Heading<Kind extends string> {
  /** A source's name, or a path from the root of a directory, which is `.` itself. */
  path: string;
  kind: Kind;
  /** What it is, in words. */
  title: string;
  notes?: string[];
  /** The first fault. The result then has only what could be read in spite of it. */
  problem?: string;
  /** The option that would get past the problem, if there is one. */
  option?: string;
}

/** The least and the greatest of some values. */
export interface Range<T = number> {
  min: T;
  max: T;
}

/** An unknown size is -1, and an unknown rank is null. */
export type Shape = number[] | null;

/** A number as JSON can hold it: one that is not finite, or a 64-bit integer, is a string. */
export function jsonNumber(value: number | bigint): number | string {
  return typeof value === "number" && Number.isFinite(value) ? value : String(value);
}

/** The least and the greatest of the values so far. */
export class Span<T extends number | bigint = number> {
  min: T | undefined;
  max: T | undefined;

  add(value: T): void {
    if (this.min === undefined || value < this.min) this.min = value;
    if (this.max === undefined || value > this.max) this.max = value;
  }

  /** Undefined if there were no values. */
  range<End>(convert: (value: T) => End): Range<End> | undefined {
    const { min, max } = this;
    return min === undefined || max === undefined ? undefined : { min: convert(min), max: convert(max) };
  }
}

/** Removes what is undefined or says nothing, so that a result is the same after a trip through JSON. */
export function tidy<T extends object>(result: T): T {
  for (const [key, value] of Object.entries(result)) {
    if (value === undefined || (key === "notes" && value.length === 0)) Reflect.deleteProperty(result, key);
    else if (typeof value === "object" && value !== null && key !== "content") tidy(value);
  }
  return result;
}
