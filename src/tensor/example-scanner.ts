// Goes through every feature of records whose features are not known beforehand, and builds no message.

import { SequenceExample } from "../messages/example/example.ts";
import { decodeUtf8 } from "../wire/bytes.ts";
import { LEN } from "../wire/constants.ts";
import { EMPTY_BYTES } from "../wire/empty.ts";
import type { DepthOptions } from "../wire/types.ts";
import { NameIndex } from "./example-parser/name-index.ts";
import {
  contentStart,
  FIRST_FIELD,
  fieldEnd,
  SECOND_FIELD,
  soleField,
  UNUSUAL,
} from "./example-parser/usual-fields.ts";
import { unpackVarints } from "./example-parser/varints.ts";
import { BYTES_LIST, FLOAT_LIST, INT64_LIST } from "./feature-values.ts";

/** Records may make up a new name each, so past this many the names are forgotten. */
const MOST_NAMES = 200_000;

/** The levels of messages in a SequenceExample. Only `decode` keeps to a lower limit. */
const DEEPEST = 6;

/** The values of one feature, or of one step. Each has two of the scanner's `words`, from `first` on. */
export interface ScannedValues {
  /** The field number in `Feature`, or 0 for a feature with no kind. */
  list: number;
  first: number;
  length: number;
}

/** What stands around the key in an entry of short lengths: five tags, each with its length. */
const TAG_BYTES = 10;

/** A name, and its values in the last record that had it as a feature. */
class Name<T> implements ScannedValues {
  list = 0;
  first = 0;
  length = 0;
  readonly owner: T;
  /** The last scans that met it, as a feature and as a feature list. */
  featureScan = 0;
  listScan = 0;
  /** The feature that came after it last time. */
  next: Name<T> = this;
  /** Where the values start in a short entry. No such entry has an empty key, or a long one. */
  readonly headerSize: number;
  /** The key's field and the tag after it, four bytes at a time from their end. The first four may overlap those. */
  readonly #head: number;
  readonly #words: number[] = [];

  constructor(key: Uint8Array, owner: T) {
    this.owner = owner;
    const isShort = key.length > 0 && key.length < 128;
    this.headerSize = isShort ? TAG_BYTES + key.length : 0x3fffffff;
    const field = Uint8Array.of(FIRST_FIELD, key.length, ...(isShort ? key : [0]), SECOND_FIELD);
    const view = new DataView(field.buffer);
    this.#head = view.getInt32(0, true);
    for (let at = field.length - 4; at > 0; at -= 4) this.#words.push(view.getInt32(at, true));
  }

  /** Whether the short entry at `pos` has this key, and then one run or one string of `size` bytes in the last kind of list. */
  isAt(view: DataView, pos: number, size: number): boolean {
    const values = pos + this.headerSize;
    const lengths = (size + 4) | (((this.list << 3) | LEN) << 8) | ((size + 2) << 16) | (FIRST_FIELD << 24);
    if (view.getInt32(values - 5, true) !== lengths || view.getUint8(values - 1) !== size) return false;
    const words = this.#words;
    for (let i = 0; i < words.length; i++) if (view.getInt32(values - 9 - 4 * i, true) !== words[i]) return false;
    return view.getInt32(pos + 2, true) === this.#head;
  }
}

/** Holds one record at a time. `T` is what the caller keeps for each name. */
export class ExampleScanner<T> {
  /** The first `count` of these are the features of an Example, or the context of a SequenceExample. */
  readonly features: (ScannedValues & { owner: T })[] = [];
  count = 0;
  /** Undefined for an Example. */
  featureLists: { owner: T; steps: ScannedValues[] }[] | undefined;
  /** An integer's low and high half, a float's bits, or a string's start and end in `bytes`. */
  words: Int32Array = new Int32Array(256);
  /** The same memory as `words`. */
  floats: Float32Array = new Float32Array(this.words.buffer);
  bytes: Uint8Array = EMPTY_BYTES;
  #view: DataView = new DataView(new ArrayBuffer(0));
  #used = 0;
  #scans = 0;
  #names = new NameIndex<Name<T>>();
  /** The last feature read. Records tend to list their features in one order, so its `next` is tried first. */
  #last: Name<T> | undefined;
  /** Where the value of the last entry starts. */
  #value = 0;
  readonly #ownerOf: (name: string) => T;
  readonly #limits: DepthOptions;

  /** `ownerOf` may be asked again for a name. */
  constructor(ownerOf: (name: string) => T, limits: DepthOptions = {}) {
    this.#ownerOf = ownerOf;
    this.#limits = limits;
  }

  /** Reads the record from `start` to `end`. Throws `DecodeError` if it is neither kind of Example. */
  scan(bytes: Uint8Array, start = 0, end: number = bytes.length): void {
    if (this.scanUsual(bytes, start, end)) return;
    const message = SequenceExample.decode(bytes.subarray(start, end), { ...this.#limits, discardUnknown: true });
    const usual = SequenceExample.encode(message);
    this.#read(usual, 0, usual.length);
  }

  /** Like `scan`, but it returns false for a record that is not laid out as `encode` does it, valid or not. */
  scanUsual(bytes: Uint8Array, start: number, end: number): boolean {
    return (this.#limits.maxDepth ?? DEEPEST) >= DEEPEST && this.#read(bytes, start, end);
  }

  /** The integer whose words start at `at`. */
  int64At(at: number): bigint {
    return (BigInt(this.words[at + 1]) << 32n) + BigInt(this.words[at] >>> 0);
  }

  /** A view of the string whose words start at `at`. */
  stringAt(at: number): Uint8Array {
    return this.bytes.subarray(this.words[at], this.words[at + 1]);
  }

  #read(bytes: Uint8Array, start: number, end: number): boolean {
    if (bytes !== this.bytes) {
      this.bytes = bytes;
      this.#view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
    }
    if (this.#names.size > MOST_NAMES) [this.#names, this.#last] = [new NameIndex(), undefined];
    this.#scans++;
    this.count = this.#used = 0;
    this.featureLists = undefined;
    const middle = fieldEnd(this.#view, start, FIRST_FIELD, end);
    if (middle >= 0 && !this.#readFeatures(contentStart(this.#view, start), middle)) return false;
    const rest = Math.max(start, middle);
    return rest === end || this.#readLists(soleField(this.#view, rest, SECOND_FIELD, end), end);
  }

  #readFeatures(start: number, limit: number): boolean {
    const { features } = this;
    let previous = this.#last;
    for (let pos = start, end = 0; pos < limit; pos = end) {
      let name = previous?.next;
      end = name === undefined ? UNUSUAL : this.#readSingle(name, pos, limit);
      if (name === undefined || end < 0) {
        end = fieldEnd(this.#view, pos, FIRST_FIELD, limit);
        name = end < 0 ? undefined : this.#readKey(pos, end);
        if (name === undefined || !this.#readFeature(name, this.#value, end)) return false;
        if (previous) previous.next = name;
      }
      if (name.featureScan === this.#scans) return false;
      name.featureScan = this.#scans;
      if (this.count === features.length || features[this.count] !== name) features[this.count] = name;
      this.count++;
      previous = name;
    }
    this.#last = previous;
    return true;
  }

  /**
   * Reads an entry of one short value, if it has the name that is expected, and gives its end. Most of a table is such.
   * It takes a third as long as the general way.
   */
  #readSingle(name: Name<T>, pos: number, limit: number): number {
    const view = this.#view;
    const { words } = this;
    const used = this.#used;
    const start = pos + name.headerSize;
    if (start >= limit || used === words.length) return UNUSUAL;
    const tagAndLength = view.getUint16(pos, true);
    const end = pos + 2 + (tagAndLength >> 8);
    const size = end - start;
    if ((tagAndLength & 0x80ff) !== FIRST_FIELD || size <= 0 || end > limit || !name.isAt(view, pos, size))
      return UNUSUAL;
    if (name.list === BYTES_LIST) {
      words[used] = start;
      words[used + 1] = end;
    } else if (name.list === FLOAT_LIST && size === 4) {
      words[used] = view.getInt32(start, true);
    } else if (name.list === INT64_LIST && size <= 4) {
      let value = view.getInt8(end - 1);
      for (let at = end - 2; at >= start; at--)
        value = view.getInt8(at) < 0 ? (value << 7) | (view.getInt8(at) & 127) : -1;
      if (value < 0) return UNUSUAL;
      words[used] = value;
      words[used + 1] = 0;
    } else {
      return UNUSUAL;
    }
    name.first = used;
    name.length = 1;
    this.#used = used + 2;
    return end;
  }

  #readLists(start: number, limit: number): boolean {
    const view = this.#view;
    this.featureLists = [];
    for (let pos = start, end = 0; pos >= 0 && pos < limit; pos = end) {
      end = fieldEnd(view, pos, FIRST_FIELD, limit);
      const name = end < 0 ? undefined : this.#readKey(pos, end);
      if (name === undefined || name.listScan === this.#scans) return false;
      name.listScan = this.#scans;
      const steps: ScannedValues[] = [];
      for (let at = this.#value, stop = 0; at < end; at = stop) {
        const step = { list: 0, first: 0, length: 0 };
        stop = fieldEnd(view, at, FIRST_FIELD, end);
        if (stop < 0 || !this.#readFeature(step, contentStart(view, at), stop)) return false;
        steps.push(step);
      }
      this.featureLists.push({ owner: name.owner, steps });
    }
    return start >= 0;
  }

  /** The name of the entry from `pos` to `end`. It sets `#value`. */
  #readKey(pos: number, end: number): Name<T> | undefined {
    const view = this.#view;
    const entry = contentStart(view, pos);
    const keyEnd = fieldEnd(view, entry, FIRST_FIELD, end);
    this.#value = keyEnd < 0 ? keyEnd : soleField(view, keyEnd, SECOND_FIELD, end);
    if (this.#value < 0) return undefined;
    const key = contentStart(view, entry);
    return this.#names.find(view, key, keyEnd) ?? this.#addName(this.bytes.subarray(key, keyEnd));
  }

  #addName(key: Uint8Array): Name<T> | undefined {
    const text = decodeUtf8(key);
    if (text === undefined) return undefined;
    const name = new Name(key, this.#ownerOf(text));
    this.#names.add(key, name);
    return name;
  }

  #readFeature(values: ScannedValues, pos: number, end: number): boolean {
    const view = this.#view;
    values.first = this.#used;
    values.list = values.length = 0;
    if (pos === end) return true;
    const list = view.getUint8(pos) >> 3;
    const start =
      list >= BYTES_LIST && list <= INT64_LIST ? soleField(view, pos, FIRST_FIELD + 8 * (list - 1), end) : -1;
    if (start < 0) return false;
    values.list = list;
    if (start === end) return true;
    const run = list === BYTES_LIST ? start : soleField(view, start, FIRST_FIELD, end);
    if (run < 0) return false;
    const isRead =
      list === BYTES_LIST
        ? this.#readStrings(run, end)
        : list === FLOAT_LIST
          ? this.#readFloats(run, end)
          : this.#readInt64s(run, end);
    values.length = (this.#used - values.first) >> 1;
    return isRead;
  }

  #readStrings(start: number, end: number): boolean {
    for (let pos = start, stop = 0; pos < end; pos = stop) {
      stop = fieldEnd(this.#view, pos, FIRST_FIELD, end);
      if (stop < 0) return false;
      const words = this.#wordsFor(1);
      words[this.#used++] = contentStart(this.#view, pos);
      words[this.#used++] = stop;
    }
    return true;
  }

  #readFloats(start: number, end: number): boolean {
    if ((end - start) & 3) return false;
    const words = this.#wordsFor((end - start) >> 2);
    for (let pos = start; pos < end; pos += 4, this.#used += 2) words[this.#used] = this.#view.getInt32(pos, true);
    return true;
  }

  #readInt64s(start: number, end: number): boolean {
    if (start < end && this.#view.getInt8(end - 1) < 0) return false;
    const words = this.#wordsFor(end - start);
    for (let at = this.#used + 1, last = at + 2 * (end - start); at < last; at += 2) words[at - 1] = words[at] = 0;
    const next = unpackVarints(this.#view, start, end, words, this.#used);
    this.#used = Math.max(next, this.#used);
    return next >= 0;
  }

  /** With room for this many more values. */
  #wordsFor(count: number): Int32Array {
    if (this.#used + 2 * count > this.words.length) {
      const { words } = this;
      this.words = new Int32Array(2 * (this.#used + count));
      this.words.set(words.subarray(0, this.#used));
      this.floats = new Float32Array(this.words.buffer);
    }
    return this.words;
  }
}
