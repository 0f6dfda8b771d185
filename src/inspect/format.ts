// What a module in formats/ provides, and what it is given.
import { FileError } from "../files/file-error.ts";
import type { Compression } from "../options/compression.ts";
import type { Tensor } from "../tensor/dtypes.ts";
import type { Codec, JsonValue } from "../wire/types.ts";
import type { Context } from "./context.ts";
import type { DataError } from "./faults.ts";
import type { Findings } from "./findings.ts";
import type { FileMessage } from "./messages/file-message.ts";
import type { Input } from "./places/input.ts";
import type { Place } from "./places/place.ts";
import type { Summary } from "./report/summary.ts";
import type { ListedTensor } from "./weights/listed.ts";

/** A detector's answer: undefined if the thing is not of its format. */
export type Detected = Promise<Subject | undefined>;

/** A file that has yet to be told. */
export interface Candidate {
  place: Place;
  input: Input;
}

export interface RecordFile extends Candidate {
  compression: Compression;
  /** Undefined for raw bytes. */
  codec: Codec | undefined;
}

/**
 * A kind of file or folder. Every part is optional. A file goes through the steps `byName` to `asDamaged` in turn, and
 * at each step through every format, so that the surest and cheapest signs come first.
 */
export interface Format<Report = unknown> {
  /** Never set: it only carries the type of what `inspect` gives for this format. */
  readonly report?: Report;
  /** For a path at which there is nothing. */
  byPrefix?(place: Place, context: Context): Detected;
  byListing?(folder: Folder, context: Context): Detected;
  /** For files whose bytes could look like anything. */
  byName?(file: Candidate, context: Context): Detected;
  /** By a few bytes at either end. */
  byMark?(file: Candidate, context: Context): Detected;
  /** By all of the file, which is then in memory. */
  byContent?(file: Candidate, bytes: Uint8Array, context: Context): Detected;
  /** For a file with damage just where its mark should be. */
  asDamaged?(file: Candidate, bytes: Uint8Array, context: Context): Detected;
  /** Maps the names of files that make up one item to that item's name. */
  groups?(folder: Folder, context: Context): Promise<Map<string, string>>;
  evidence?(folder: Folder, context: Context): Evidence;
}

/** What the names in a folder say of one format. */
export interface Evidence {
  /** What an item should be, by its name or its neighbours, if it is something else. */
  expected?(item: Subject): Promise<string | undefined>;
  /** A fault for each file that should be in the folder and is not. */
  losses?(): AsyncIterable<DataError>;
}

export interface Folder {
  place: Place;
  /** The same for all links to one folder, where that can be known. */
  id: string | undefined;
  /** The sorted names inside. */
  names(): Promise<string[]>;
  /** Like `names`, with the files of a group, such as a checkpoint, as one item. */
  items(): Promise<Place[]>;
  /** Tells what an item is. A broken one is `unreadable`, so that it does not hide the others. */
  identify(item: Place): Promise<Subject>;
  /** Of every format. */
  evidence(): Evidence[];
}

export interface ListOptions {
  /** Gives every record as ProtoJSON. */
  proto: boolean;
  /** Takes a fault and the name of its file or folder. Listing goes on unless this throws. */
  onDamage(error: DataError, name: string): void;
  warn(message: string): void;
}

export interface NamedTensors {
  /** A name to show in a sample command. */
  sample: string | undefined;
  read(name: string): Promise<Tensor>;
  /** Each of them once. */
  list(): Promise<ReadonlyMap<string, ListedTensor>>;
  /** Why these may not be the weights that the user is after. */
  caveat?: string | undefined;
}

/** What a path turned out to be, and what can be done with it. */
export interface Subject {
  kind: string;
  place: Place;
  /** In words that can follow "found". */
  title: string;
  summarise(): Promise<Summary>;
  /** Reads all of it. A fault that ends the check is thrown. */
  verify(findings: Findings): Promise<void>;
  /** Its records or elements. */
  list?(options: ListOptions): AsyncIterable<JsonValue> | Iterable<JsonValue>;
  tensors?(): Promise<NamedTensors>;
  /** The fields of its message, or of each record, by their numbers. Each text comes in pieces. */
  rawFields?(): AsyncIterable<Iterable<string>> | Iterable<Iterable<string>>;
  message?: FileMessage;
  /** It was not told, but naming a type might read it. */
  mayBeMessage?: boolean;
  records?: RecordFile;
  /** Why an `unreadable` one could not be told. */
  fault?: DataError;
  /**
   * What the content is, if it is none of our formats. A `suspect` is what a failure leaves in place of one of ours,
   * such as a Git LFS pointer.
   */
  foreign?: "suspect" | "text" | "protobuf" | "binary" | "device" | undefined;
  /** The folder whose only item this is, if that folder was asked for. */
  onlyItemOf?: Folder;
}

/** For something that is not what it should be. */
export function wrongKind(expected: string, { title }: { title: string }, hint?: string): FileError {
  return new FileError("BAD_FORMAT", `expected ${expected}, found ${title}${hint ? ` (${hint})` : ""}`);
}
