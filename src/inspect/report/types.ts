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
}

/** The least and the greatest of some values. */
export interface Range<T = number> {
  min: T;
  max: T;
}

/** An unknown size is -1, and an unknown rank is null. */
export type Shape = number[] | null;
