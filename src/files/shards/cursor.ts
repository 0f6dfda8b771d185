// The place and the order of a pass. Users store cursors, so whoever changes an order must change `ORDER_VERSION`.

import { refuseOption } from "../../options/options.ts";
import { encodeUtf8 } from "../../wire/bytes.ts";
import { EncodeError } from "../../wire/errors.ts";
import { isPlainObject } from "../../wire/kinds.ts";
import { maskedCrc } from "../checksums.ts";
import type { AbortOptions } from "../io/abort.ts";
import { baseName } from "../io/paths.ts";
import { sampleOf } from "../io/source.ts";
import type { ShardFile } from "./reader.ts";

/** How far a pass has come, as JSON data. Start with `{}`, and leave its members to tfwire. */
export interface ShardCursor {
  /** Tells the files from others. */
  set?: string;
  /** The options that decide the order. */
  order?: string;
  /** A place from which reading can start again. */
  place?: number[];
  /** The records after that place that have been handed over. */
  skip?: number;
}

/** Where a file is being read. */
export interface FilePosition {
  /** The file's turn in this pass. */
  turn: number;
  offset: number;
  /** The number of the record at that offset. */
  record: number;
}

/** A place from which a pass can start again. */
export interface PassPlace {
  /** The turn of the first file that has not been begun. */
  next: number;
  /** The buffers that have been shuffled. */
  round: number;
  /** The files that have been begun, starting with the one to give the next record. */
  begun: FilePosition[];
}

/** A place, and the records after it that have been handed over. */
interface Progress {
  place: PassPlace;
  skip: number;
}

/** What decides the order of a pass. */
export interface PassOrder {
  index: number;
  count: number;
  shuffle: { seed: number; buffer: number } | undefined;
}

/** It goes up if a release orders records otherwise, so that a stored cursor is refused and not misread. */
const ORDER_VERSION = 1;

/** Lets each bit of the input change half of the output's. */
function scramble(value: number): number {
  const first = Math.imul(value ^ (value >>> 16), 0x21f0aaad);
  const second = Math.imul(first ^ (first >>> 15), 0x735a2d97);
  return (second ^ (second >>> 15)) >>> 0;
}

const GOLDEN_STEP = 0x9e3779b9;

/** Gives whole numbers below its argument, in a series that the keys, which are safe integers, fix on every platform. */
export function randomSeries(keys: readonly number[]): (limit: number) => number {
  let state = 0;
  for (const key of keys) state = scramble(scramble((state + GOLDEN_STEP) ^ key) ^ Math.floor(key / 2 ** 32));
  return (limit) => {
    state = (state + GOLDEN_STEP) | 0;
    return Math.floor((scramble(state) / 2 ** 32) * limit);
  };
}

/** The numbers below `length`, in an order that the keys fix. */
export function permutation(length: number, keys: readonly number[]): Uint32Array {
  const below = randomSeries(keys);
  const order = new Uint32Array(length);
  for (let at = 0; at < length; at++) {
    const other = below(at + 1);
    order[at] = order[other];
    order[other] = at;
  }
  return order;
}

function describeOrder({ index, count, shuffle }: PassOrder): string {
  const mixing = shuffle ? `seed ${shuffle.seed}, buffer ${shuffle.buffer}` : "no shuffle";
  return `shard ${index} of ${count}, ${mixing}, version ${ORDER_VERSION}`;
}

/** It covers each file's name and size, and the ends of the first and the last. A set may move to another folder. */
async function describeSet(files: readonly ShardFile[], options: AbortOptions): Promise<string> {
  const facts: unknown[] = files.map(({ path, size }) => [baseName(path), size]);
  const filled = files.filter(({ size }) => size > 0);
  for (const file of new Set([...filled.slice(0, 1), ...filled.slice(-1)])) {
    facts.push(await sampleOf(await file.open(options), options));
  }
  return `${files.length} files, checksum ${maskedCrc([encodeUtf8(JSON.stringify(facts))]).toString(16)}`;
}

function progressIn(cursor: ShardCursor, turns: number): Progress {
  const { place: numbers, skip = -1 } = cursor;
  const [next, round, ...rest] = Array.isArray(numbers) ? numbers : [];
  const begun: FilePosition[] = [];
  for (let at = 0; at < rest.length; at += 3)
    begun.push({ turn: rest[at], offset: rest[at + 1], record: rest[at + 2] });
  const areCounts = [next, round, skip, ...rest].every((number) => Number.isSafeInteger(number) && number >= 0);
  if (areCounts && rest.length % 3 === 0 && next <= turns && begun.every(({ turn }) => turn < next)) {
    return { place: { next, round, begun }, skip };
  }
  return refuseOption("cursor", "{} or a cursor as a pass left it", cursor);
}

function checkSame(what: string, expected: string, found: unknown): void {
  if (found === expected) return;
  const reason = `expected a cursor of ${what} (${expected}), found one of another (${found})`;
  throw new EncodeError("BAD_VALUE", reason, "options.cursor");
}

/** Keeps the caller's cursor, if there is one, in step with a pass. */
export class CursorKeeper {
  #cursor: ShardCursor | undefined;
  #place: PassPlace | undefined;

  /** Where the pass starts. It has `turns` files to read. */
  async start(
    cursor: ShardCursor | undefined,
    files: readonly ShardFile[],
    order: PassOrder,
    turns: number,
    options: AbortOptions,
  ): Promise<Progress> {
    const beginning = { place: { next: 0, round: 0, begun: [] }, skip: 0 };
    if (cursor === undefined) return beginning;
    if (!isPlainObject(cursor)) refuseOption("cursor", "an object such as {}", cursor);
    const pass = { set: await describeSet(files, options), order: describeOrder(order) };
    this.#cursor = cursor;
    // A new cursor for one file, `{ offset: 0 }`, serves too.
    if (Object.entries(cursor).every(([name, value]) => name === "offset" && value === 0)) {
      Object.assign(cursor, pass);
      this.move(beginning.place, 0);
    }
    if (typeof cursor.set !== "string") refuseOption("cursor", "{} or a cursor of a set of shards", cursor);
    checkSame("this set", pass.set, cursor.set);
    checkSame("this order", pass.order, cursor.order);
    return progressIn(cursor, turns);
  }

  move(place: PassPlace, skip: number): void {
    if (!this.#cursor) return;
    this.#cursor.skip = skip;
    if (place === this.#place) return;
    this.#place = place;
    const { next, round, begun } = place;
    this.#cursor.place = [next, round, ...begun.flatMap(({ turn, offset, record }) => [turn, offset, record])];
  }
}
