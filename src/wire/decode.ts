import { LEN, SHARED_BYTES, SPARE_BYTES, START_GROUP } from "./constants.ts";
import { DecodeError, shortName, show } from "./errors.ts";
import { claim, hasRoom, newArena } from "./fast/arena.ts";
import { isCodec } from "./fields.ts";
import { checkRequired, needsCheck } from "./proto2.ts";
import { Reader } from "./reader.ts";
import type { Codec, DecodeOptions, Field, Message } from "./types.ts";

/** Steps over a value if it ends before the fault. A group that cannot be stepped over holds the fault. */
function stepOver(r: Reader, tag: number, fault: number): boolean {
  const { pos } = r;
  try {
    r.skip(tag);
    if (r.pos <= fault) return true;
  } catch {
    // The groups that were open at the fault are still counted.
    r.depth = 0;
  }
  r.pos = pos;
  return false;
}

/** Steps over a message's fields up to the one that holds the fault. Returns its tag, and its index among its like. */
function findHolder(r: Reader, fault: number): [tag: number, index: number, isDeeper: boolean] {
  const counts = new Map<number, number>();
  for (;;) {
    const isDeeper = r.pos < fault;
    const tag = r.tag();
    const index = counts.get(tag) ?? 0;
    if (!isDeeper || !stepOver(r, tag, fault)) return [tag, index, isDeeper];
    counts.set(tag, index + 1);
  }
}

function stepTo({ name, type, repeated }: Field, tag: number, index: number): string {
  const isOneValue = isCodec(type) || type === "string" || type === "bytes";
  const hasIndex = repeated && isOneValue && ((tag & 7) === LEN || (tag & 7) === START_GROUP);
  return hasIndex ? `.${name}[${index}]` : `.${name}`;
}

/** The path of the field at which a reader failed. Success keeps no path, so the input is read again to the fault. */
function locate(root: Codec, { input, options, start: fault, keys }: Reader): string {
  const r = new Reader(input, options);
  let path = shortName(root);
  try {
    for (let codec = root; ; ) {
      let [tag, index, isDeeper] = findHolder(r, fault);
      const field = codec.fields.find(({ number }) => number === tag >>> 3);
      if (!field) break;
      path += stepTo(field, tag, index);
      if (field.mapKey && isDeeper) {
        path += `[${show(keys?.pop())}]`;
        r.length();
        [tag, index, isDeeper] = findHolder(r, fault);
      }
      if (!isDeeper || !isCodec(field.type)) break;
      if ((tag & 7) === LEN) r.length();
      codec = field.type;
    }
  } catch {
    // The fault is in a tag itself, so the path so far leads to it.
  }
  return path;
}

/** Gives an error its place. A `RangeError` is the engine's limit on the stack or on a size. */
function placed(error: unknown, codec: Codec, r: Reader): unknown {
  if (error instanceof RangeError) return new DecodeError("TOO_LARGE", error.message, locate(codec, r), r.start);
  return error instanceof DecodeError ? new DecodeError(error.code, error.reason, locate(codec, r), r.start) : error;
}

/** Reads all of a reader's input into `message`, or into a new one. */
export function readWhole<T extends Message>(codec: Codec<T>, r: Reader, message?: T): T {
  let result: T;
  try {
    result = codec.read(r, message);
  } catch (error) {
    throw placed(error, codec, r);
  }
  if (needsCheck(codec, r)) checkRequired(codec, result, r.options, DecodeError);
  return result;
}

/**
 * Makes a function that decodes a copy of a record. Its results share buffers with one another, where `decode` would
 * make one or two for each. A buffer that the caller has transferred has no room, so later results are whole.
 */
export function seriesDecoder<T extends Message>(codec: Codec<T>, options: DecodeOptions): (record: Uint8Array) => T {
  let copies = newArena(0);
  let lists = newArena(0);
  return (record) => {
    if (!hasRoom(copies, record.length)) copies = newArena(Math.max(record.length, SHARED_BYTES));
    // A reader that needs more than is left makes an arena for its record alone.
    if (!hasRoom(lists, SPARE_BYTES)) lists = newArena(SHARED_BYTES);
    const copy = new Uint8Array(copies.buffer, claim(copies, record.length), record.length);
    copy.set(record);
    const reader = new Reader(copy, options);
    reader.arena = lists;
    return readWhole(codec, reader);
  };
}
