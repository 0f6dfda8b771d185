import { concatBytes, putVarint } from "../wire/bytes.ts";
import { writeMessage } from "../wire/encode.ts";
import { DecodeError, shortName } from "../wire/errors.ts";
import { Reader, toBytes } from "../wire/reader.ts";
import { BYTES } from "../wire/scalars.ts";
import type { Codec, DecodeOptions, EncodeOptions, Message, OwnedBytes } from "../wire/types.ts";

/** The options of `decodeDelimited`. */
export interface DecodeDelimitedOptions extends DecodeOptions {
  /** Where to start. It is moved past the message, so that a loop can read one after another. */
  cursor?: { offset: number };
}

/** Encodes a message behind its length, so that several can follow one another. */
export function encodeDelimited<T extends Message>(codec: Codec<T>, message: T, options?: EncodeOptions): OwnedBytes {
  const body = writeMessage(codec, message, options).view();
  const header = new Uint8Array(5);
  return concatBytes([header.subarray(0, putVarint(header, 0, body.length, 0)), body]);
}

/** Decodes one message that stands behind its length, and leaves what follows it. */
export function decodeDelimited<T extends Message>(
  codec: Codec<T>,
  bytes: Uint8Array | ArrayBufferLike,
  options?: DecodeDelimitedOptions,
): T {
  const cursor = options?.cursor ?? { offset: 0 };
  const reader = new Reader(toBytes(bytes).subarray(cursor.offset));
  let start = cursor.offset;
  try {
    const body = BYTES.read(reader);
    start += reader.pos - body.length;
    const message = codec.decode(body, options);
    cursor.offset += reader.pos;
    return message;
  } catch (error) {
    if (!(error instanceof DecodeError)) throw error;
    // The offset is to count from the start of `bytes`.
    throw new DecodeError(error.code, error.reason, error.path || shortName(codec), start + (error.offset ?? 0));
  }
}
