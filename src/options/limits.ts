import { DecodeError, maxDepthOf } from "../wire/errors.ts";
import type { DepthOptions } from "../wire/types.ts";
import { limit } from "./options.ts";

/** The limit on what a file or message may make us allocate. */
export interface SizeOptions {
  /** The most bytes for a record, a decompressed block, or a tensor expanded from fewer values. Default 1 GiB. */
  maxBytes?: number;
}

export const DEFAULT_MAX_BYTES = 0x40000000;

/** The two limits, which every reader takes. */
export interface Limits extends SizeOptions, DepthOptions {}

export const SIZE_OPTIONS = { maxBytes: limit };

export function depthLimit(maxDepth: unknown): number {
  return maxDepthOf({ maxDepth } as DepthOptions);
}

export const LIMIT_OPTIONS = { maxBytes: limit, maxDepth: depthLimit };

/** Takes options that have been parsed. */
export function maxBytesOf(settings: SizeOptions | undefined): number {
  return settings?.maxBytes ?? DEFAULT_MAX_BYTES;
}

/** The limits alone, for a function that takes nothing else. */
export function limitsOf({ maxBytes, maxDepth }: Limits = {}): Limits {
  return { maxBytes, maxDepth };
}

export function overLimit(what: string, size: number, maxBytes: number): string {
  return `${what} of ${size} bytes passes the limit of ${maxBytes}`;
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
  if (size <= maxBytes) return;
  throw new DecodeError("TOO_LARGE", overLimit("an expanded tensor", size, maxBytes), path, undefined, "maxBytes");
}
