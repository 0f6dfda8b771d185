import { DecodeError } from "./errors.ts";
import { locate } from "./locate.ts";
import type { Reader } from "./reader.ts";
import type { Codec, Message } from "./types.ts";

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
  codec.proto2?.checkRequired(codec, result, r.options, DecodeError);
  return result;
}
