import { FileError } from "../files/file-error.ts";
import { type DataError, explain, namesFullPath, withFlagNames } from "./faults.ts";
import { restoreNames } from "./places/names.ts";
import type { RichCell, Row } from "./report/cells.ts";
import type { Summary } from "./report/summary.ts";
import type { Heading } from "./report/types.ts";
import { countText, oneLine, plural } from "./report/wording.ts";

/** What `verify` gives. `kind` and `title` are those of `inspect`. */
export interface Verification extends Heading<string> {
  result: "sound" | "damaged";
  faultCount: number;
  /** How many things have checksums that match, such as `{ records: 3 }`. */
  checksumsMatch: Record<string, number>;
  /** How many things have no checksum and could be read, such as `{ graphs: 1 }`. */
  readable: Record<string, number>;
  /** The first thousand. `code` is that of the error which a reader would throw. */
  faults: { file: string; tensor?: string; record?: number; byte?: number; code: string; reason: string }[];
  /** The files of other programs, and tensors of a dtype that is newer than this release. They are no fault. */
  notRecognised: { file: string; tensor?: string }[];
}

/** Faults past this many are only counted, so that a ruined file cannot fill the memory. */
const KEPT_FAULTS = 1000;

function countsCell(counts: Map<string, number>): RichCell {
  const text = Array.from(counts, ([noun, count]) => plural(count, noun)).join(", ");
  return { json: Object.fromEntries(Array.from(counts, ([noun, count]) => [`${noun}s`, count])), text };
}

/** What `verify` has seen so far. */
export class Findings {
  faults = 0;
  /** The walk has met folders without end, and goes no further. */
  isAbandoned = false;
  readonly #folders = new Set<string>();
  readonly #sound = new Map<string, number>();
  readonly #parsed = new Map<string, number>();
  readonly #rows: Row[] = [];
  readonly #skipped: Row[] = [];
  #first: string | undefined;

  /** Things whose checksums match. */
  sound(noun: string, count = 1): void {
    this.#sound.set(noun, (this.#sound.get(noun) ?? 0) + count);
  }

  /** Things that have no checksum of their own, and could be read. */
  parsed(noun: string, count = 1): void {
    this.#parsed.set(noun, (this.#parsed.get(noun) ?? 0) + count);
  }

  /** Returns false for a folder that was visited before. */
  visit(id: string): boolean {
    return !this.#folders.has(id) && Boolean(this.#folders.add(id));
  }

  skip(file: string, tensor?: string): void {
    this.#skipped.push({ file, tensor });
  }

  fault(error: DataError, path: string, tensor?: string): void {
    if (++this.faults > KEPT_FAULTS) return;
    this.#first ??= explain(error, path);
    const place = error instanceof FileError ? error : undefined;
    const text = oneLine(withFlagNames(place?.reason ?? error.message));
    const reason = { json: text, text, keepWhole: true };
    const file = place?.file && (namesFullPath(error, path) ? place.file : `${path}: ${place.file}`);
    const code = { json: error.code, text: "" };
    this.#rows.push({
      file: restoreNames(file || path),
      tensor,
      record: place?.record,
      byte: place?.offset,
      code,
      reason,
    });
  }

  summary(): Summary {
    const { faults } = this;
    const verdict = faults === 0 ? "no damage found" : `${plural(faults, "fault")} found`;
    return {
      facts: {
        result: { json: faults === 0 ? "sound" : "damaged", text: verdict },
        faultCount: { json: faults, text: "" },
        checksumsMatch: countsCell(this.#sound),
        readable: countsCell(this.#parsed),
      },
      tables: [
        { name: "faults", rows: this.#rows },
        { name: "notRecognised", rows: this.#skipped },
      ],
      notes: faults > KEPT_FAULTS ? [`Only the first ${countText(KEPT_FAULTS)} faults are listed.`] : [],
      problem:
        faults === 0
          ? undefined
          : new FileError("BAD_FORMAT", `${verdict}${faults > 1 ? ", the first" : ""} in ${this.#first}`),
    };
  }
}
