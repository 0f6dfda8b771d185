import { DecodeError } from "../wire/errors.ts";
import { limitOption } from "./checks.ts";

/** The limit on what a file or message may make us allocate. */
export interface SizeOptions {
  /** The most bytes for a record, a decompressed block, or a tensor expanded from fewer values. Default 1 GiB. */
  maxBytes?: number;
}

export const DEFAULT_MAX_BYTES = 0x40000000;

/** The option `maxBytes`, checked, or its default. */
export function maxBytesOf(options: SizeOptions | undefined): number {
  return limitOption("maxBytes", options?.maxBytes ?? DEFAULT_MAX_BYTES);
}

export function overLimit(what: string, size: number, maxBytes: number): string {
  return `${what} of ${size} bytes passes the limit of ${maxBytes} (option maxBytes)`;
}

/** What an element of a plain array counts as. Such arrays live on the heap, which is far smaller than memory. */
const OBJECT_BYTES = 128;

/** Refuses to expand a few values into more than the limit. */
export function checkExpansion(
  count: number,
  width: number | undefined,
  options: SizeOptions | undefined,
  path: string,
): void {
  const size = count * (width ?? OBJECT_BYTES);
  const maxBytes = maxBytesOf(options);
  if (size > maxBytes) throw new DecodeError("TOO_LARGE", overLimit("an expanded tensor", size, maxBytes), path);
}
