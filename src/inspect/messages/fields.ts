// The fields of a message that its type does not list, or all of them if its type is not known.

import { getIfSet } from "../../reflect/access.ts";
import { scalarJson } from "../../reflect/json/to-json.ts";
import { fromText } from "../../reflect/text/from-text.ts";
import { textPieces } from "../../reflect/text/to-text.ts";
import { unknownFields } from "../../reflect/unknown-fields.ts";
import { isCodec } from "../../wire/fields.ts";
import type { Codec, DepthOptions, Message } from "../../wire/types.ts";
import { Empty } from "../../wkt/empty.ts";
import { attempt, isDataError } from "../faults.ts";
import { plural } from "../wording.ts";
import { typeLabel } from "./types.ts";

/** The bytes of a message whose type is not known. */
export interface RawContent {
  base64: string;
}

export function isProtobuf(bytes: Uint8Array, options: DepthOptions): boolean {
  return !isDataError(attempt(() => Empty.decode(bytes, options)));
}

/** Whether a text has the syntax of text format, with a block in it. Much of YAML has that syntax without one. */
export function isTextFormat(bytes: Uint8Array, { maxDepth }: DepthOptions): boolean {
  return (
    bytes.includes("{".charCodeAt(0)) &&
    !isDataError(attempt(() => fromText(Empty, bytes, { maxDepth, ignoreUnknown: true })))
  );
}

/** In text format. Throws `DecodeError` for bytes that are no message. */
export function rawFields(bytes: Uint8Array, options: DepthOptions): Iterable<string> {
  return textPieces(Empty, Empty.decode(bytes, options), { maxDepth: options.maxDepth, showUnknown: true });
}

export function rawContent(bytes: Uint8Array): RawContent {
  return { base64: String(scalarJson(bytes)) };
}

export interface UnknownCount {
  count: number;
  /** Such as `field 9 of NodeDef`. */
  first?: string;
  /** Some have a listed number but another wire type. A newer schema never does that, so the type is wrong. */
  clashes: boolean;
}

/** Counts the unknown fields at every depth of a message. */
export function countUnknown(root: Codec, message: Message, options: DepthOptions): UnknownCount {
  const found: UnknownCount = { count: 0, clashes: false };

  function visit(codec: Codec, value: Message): void {
    for (const { number } of value.$unknown ? unknownFields(value, options) : []) {
      found.count++;
      found.first ??= `field ${number} of ${typeLabel(codec)}`;
      found.clashes ||= codec.fields.some((field) => field.number === number);
    }
    for (const field of codec.fields) {
      const { type, repeated, mapKey } = field;
      const held = isCodec(type) && getIfSet(value, field);
      if (!held) continue;
      for (const child of repeated || mapKey ? (held as Message[]).values() : [held]) visit(type, child);
    }
  }

  visit(root, message);
  return found;
}

export function unknownText({ count, first }: UnknownCount): string {
  return `${plural(count, "unknown field")} (${count > 1 ? "the first is " : ""}${first})`;
}

export interface Decoded {
  codec: Codec;
  message: Message;
  unknown: UnknownCount;
}

export function decodeAs(codec: Codec, bytes: Uint8Array, options: DepthOptions): Decoded {
  const message = codec.decode(bytes, options);
  return { codec, message, unknown: countUnknown(codec, message, options) };
}
