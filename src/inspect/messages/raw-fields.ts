// A message's fields by their numbers, for when its type is not known.
import { scalarJson } from "../../reflect/json/to-json.ts";
import { textPieces } from "../../reflect/text/to-text.ts";
import type { DepthOptions } from "../../wire/types.ts";
import { Empty } from "../../wkt/index.ts";
import { attempt, isDataError } from "../faults.ts";
import type { Summary } from "../report/summary.ts";

/** The bytes of a message whose type is not known. */
export interface RawContent {
  base64: string;
}

const LONGEST_LINE = 0x1000000;

export function isProtobuf(bytes: Uint8Array, options: DepthOptions): boolean {
  return !isDataError(attempt(() => Empty.decode(bytes, options)));
}

/** In text format. Throws `DecodeError` for bytes that are no message. */
export function rawFields(bytes: Uint8Array, options: DepthOptions): Iterable<string> {
  return textPieces(Empty, Empty.decode(bytes, options), { ...options, showUnknown: true });
}

export function rawContent(bytes: Uint8Array, options: DepthOptions): NonNullable<Summary["content"]> {
  const lines = [""];
  for (const piece of rawFields(bytes, options)) {
    const [rest, ...others] = piece.split("\n");
    // All of a huge field would pass the length of a string.
    if (lines[lines.length - 1].length < LONGEST_LINE) lines[lines.length - 1] += rest;
    for (const line of others) lines.push(line);
  }
  return { lines: lines.slice(0, -1), json: { base64: scalarJson(bytes) } };
}
