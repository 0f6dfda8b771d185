import type { SizeOptions } from "../../options/limits.ts";
import { checkSize, FileError } from "../file-error.ts";
import type { ByteQueue } from "../io/byte-queue.ts";

/** Takes a body whose length was just read, in memory of its own. */
export async function takeBody(
  queue: ByteQueue,
  length: number,
  what: string,
  options: SizeOptions,
): Promise<Uint8Array> {
  checkSize(what, length, options);
  if (queue.available >= length || (await queue.fill(length))) return new Uint8Array(queue.take(length));
  queue.check();
  throw new FileError("TRUNCATED", `expected ${what} of ${length} bytes, found ${queue.available}`);
}
