// A body is a row of frames: a byte of flags, a big-endian length of four bytes, and that many bytes.

import { overLimit } from "../../options/limits.ts";
import { concatBytes } from "../../wire/bytes.ts";
import { optionHint } from "../../wire/errors.ts";
import type { OwnedBytes } from "../../wire/types.ts";
import { GrpcError } from "../grpc-error.ts";

const HEADER_BYTES = 5;
const MESSAGE = 0x00;
const TRAILERS = 0x80;
/** gRPC suggests 8 KiB, but TensorFlow's messages can hold whole stack traces. */
const MAX_TRAILER_BYTES = 0x100000;

export interface Frame {
  isTrailers: boolean;
  bytes: Uint8Array;
}

export function messageFrame(message: Uint8Array): OwnedBytes {
  const frame = concatBytes([new Uint8Array(HEADER_BYTES), message]);
  new DataView(frame.buffer).setUint32(1, message.length);
  return frame;
}

function checkHeader(flags: number, length: number, maxBytes: number): void {
  if (flags !== MESSAGE && flags !== TRAILERS) {
    throw new GrpcError("INTERNAL", `expected an uncompressed frame, found one with the flags 0x${flags.toString(16)}`);
  }
  if (flags === MESSAGE && length > maxBytes) {
    throw new GrpcError("RESOURCE_EXHAUSTED", overLimit("a response", length, maxBytes) + optionHint("maxBytes"));
  }
  if (flags === TRAILERS && length > MAX_TRAILER_BYTES) {
    throw new GrpcError("RESOURCE_EXHAUSTED", `trailers of ${length} bytes pass the limit of ${MAX_TRAILER_BYTES}`);
  }
}

/** The frames of a body, wherever its chunks are cut. `read` gives the next chunk, or undefined at the end. */
export async function* readFrames(
  read: () => Promise<Uint8Array | undefined>,
  maxBytes: number,
): AsyncGenerator<Frame> {
  let rest: Uint8Array = new Uint8Array(0);

  /** Fewer bytes than asked for mean that the body has ended. */
  async function take(length: number): Promise<Uint8Array> {
    const parts: Uint8Array[] = [];
    for (let missing = length; missing > 0; ) {
      const chunk = rest.length > 0 ? rest : await read();
      if (!chunk) break;
      parts.push(chunk.subarray(0, missing));
      rest = chunk.subarray(missing);
      missing -= chunk.length;
    }
    return concatBytes(parts);
  }

  for (let header = await take(HEADER_BYTES); header.length > 0; header = await take(HEADER_BYTES)) {
    if (header.length < HEADER_BYTES) throw new GrpcError("INTERNAL", "the answer ends inside the header of a frame");
    const length = new DataView(header.buffer).getUint32(1);
    checkHeader(header[0], length, maxBytes);
    const bytes = await take(length);
    if (bytes.length < length) {
      throw new GrpcError("INTERNAL", `the answer ends after ${bytes.length} of a frame's ${length} bytes`);
    }
    yield { isTrailers: header[0] === TRAILERS, bytes };
  }
}
