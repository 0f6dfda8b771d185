import { wrongLength } from "../files/find/dataset-info.ts";
import { type DataError, type Fault, faultAt, faultText } from "./faults.ts";
import type { Place, Root } from "./place.ts";
import { type Heading, tidy } from "./report.ts";
import { countText, plural } from "./wording.ts";

/** What `verify` gives. `kind` and `title` are those of `inspect`. */
export interface Verification extends Heading<string> {
  result: "sound" | "damaged";
  faultCount: number;
  /** How many things have checksums that match, such as `{ records: 3 }`. */
  checksumsMatch: Record<string, number>;
  /** How many things have no checksum and could be read, such as `{ graphs: 1 }`. */
  readable: Record<string, number>;
  /** The first thousand. */
  faults: Fault[];
  /** The files of other programs, and tensors of a dtype that is newer than this release. They are no fault. */
  notRecognised: { file: string; tensor?: string }[];
}

/** Faults past this many are only counted, so that a ruined file cannot fill the memory. */
const KEPT_FAULTS = 1000;

/** What `verify` has seen so far. */
export class Findings {
  faultCount = 0;
  readonly #sound: Record<string, number> = {};
  readonly #parsed: Record<string, number> = {};
  readonly #faults: Fault[] = [];
  readonly #skipped: Verification["notRecognised"] = [];
  /** The files that have been checked as a part of something, and those that have been reported as lost. */
  readonly #claimed = new Set<string>();
  readonly #lost = new Set<string>();
  readonly #recordCounts = new Map<string, number>();

  /** Things whose checksums match. */
  sound(noun: string, count = 1): void {
    this.#sound[`${noun}s`] = (this.#sound[`${noun}s`] ?? 0) + count;
  }

  /** Things that have no checksum of their own, and could be read. */
  parsed(noun: string, count = 1): void {
    this.#parsed[`${noun}s`] = (this.#parsed[`${noun}s`] ?? 0) + count;
  }

  /** Marks a file as checked. Returns false if it was so before. */
  claim(root: Root, path: string): boolean {
    return !this.isClaimed(root, path) && Boolean(this.#claimed.add(root.labelOf(path)));
  }

  isClaimed(root: Root, path: string): boolean {
    return this.#claimed.has(root.labelOf(path));
  }

  /** Notes the number of records in a sound file. */
  counted({ root, path }: Place, count: number): void {
    this.#recordCounts.set(root.labelOf(path), count);
  }

  /** Holds a file that has been checked against the number of records that is stated for it. */
  checkLength(place: Place): void {
    const count = this.#recordCounts.get(place.root.labelOf(place.path));
    const fault = count !== undefined && wrongLength(place, count);
    if (fault) this.fault(fault, place);
  }

  skip({ label }: Place, tensor?: string): void {
    this.#skipped.push({ file: label, tensor });
  }

  /** A lost file is one fault, however many things call for it. */
  fault(error: DataError, place: Place, tensor?: string): void {
    const fault = faultAt(error, place, tensor);
    if (fault.code === "NOT_FOUND" && tensor === undefined) {
      if (this.#lost.has(fault.file)) return;
      this.#lost.add(fault.file);
    }
    if (++this.faultCount <= KEPT_FAULTS) this.#faults.push(fault);
  }

  report({ path, kind, title }: Heading<string>): Verification {
    const { faultCount } = this;
    const [first] = this.#faults;
    return tidy({
      path,
      kind,
      title,
      result: first ? "damaged" : "sound",
      faultCount,
      checksumsMatch: this.#sound,
      readable: this.#parsed,
      faults: this.#faults,
      notRecognised: this.#skipped,
      notes: faultCount > KEPT_FAULTS ? [`Only the first ${countText(KEPT_FAULTS)} faults are listed.`] : [],
      problem:
        first && `${plural(faultCount, "fault")} found${faultCount > 1 ? ", the first" : ""} in ${faultText(first)}`,
      option: first?.option,
    });
  }
}
