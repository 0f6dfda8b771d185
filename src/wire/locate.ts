import { LEN } from "./constants.ts";
import { DecodeError } from "./errors.ts";
import { Reader } from "./reader.ts";
import { defaultOf, fieldByNumber, isCodec, wireTypeOf } from "./scalars.ts";
import { Trail } from "./trail.ts";
import type { Codec, Field } from "./types.ts";

/**
 * Gives a failure of `codec.read` its path, by reading the input again down to the faulty field.
 * That way, decoding that succeeds keeps no path at all.
 */
export function locate(error: unknown, codec: Codec, reader: Reader): unknown {
  // The engine's own limits: the stack under a raised maxDepth, or the size of a Map.
  if (error instanceof RangeError)
    return new DecodeError("TOO_LARGE", error.message, new Trail(codec).path, reader.pos);
  if (!(error instanceof DecodeError) || error.path) return error;
  const offset = error.offset as number;
  const trail = new Trail(codec);
  const { steps } = trail;
  const r = new Reader(reader.input, { maxDepth: Number.POSITIVE_INFINITY });
  let map: Field | undefined;
  let counts: number[] = [];
  try {
    for (r.enter(); r.pos <= offset; ) {
      const start = r.pos;
      const tag = r.tag();
      const number = tag >>> 3;
      if (map?.mapKey && tag === ((1 << 3) | wireTypeOf(map.mapKey))) {
        steps[steps.length - 1] = r[map.mapKey]();
        continue;
      }
      const valueStart = r.pos;
      if (start < offset) r.skip(tag);
      if (start < offset && r.pos <= offset) {
        if ((tag & 7) === LEN) counts[number] = (counts[number] ?? 0) + 1;
        continue;
      }
      const field = map ?? fieldByNumber(codec, number);
      if (!field) break;
      if (!map) steps.push(field);
      if (field.repeated && (isCodec(field.type) || field.type === "string" || field.type === "bytes")) {
        steps.push(counts[number] ?? 0);
      }
      if (start === offset || (tag & 7) !== LEN) break;
      map = !map && field.mapKey ? field : undefined;
      if (map?.mapKey) steps.push(defaultOf(map.mapKey));
      else codec = field.type as Codec;
      counts = [];
      r.pos = valueStart;
      r.enter();
    }
  } catch {
    // The second reading met the same fault, so the steps so far lead to it.
  }
  return new DecodeError(error.code, error.reason, trail.path, offset);
}
