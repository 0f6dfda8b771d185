import { writeMessage } from "../../wire/encode.ts";
import { isCodec } from "../../wire/fields.ts";
import { sortedByKey } from "../../wire/map.ts";
import type { Codec, Enum, FieldType, Message } from "../../wire/types.ts";
import type { Any } from "../../wkt/any.ts";
import { getIfSet, textName } from "../access.ts";
import { type AnyOptions, anyResolver, isAny, unlessMalformed } from "../any-types.ts";
import { enumName } from "../enums.ts";
import { numberText, shortestFloat } from "../numbers.ts";
import { PIECE_LENGTH, slicesOf, substringsOf } from "../pieces.ts";
import { Trail } from "../trail.ts";
import { type UnknownField, unknownFields } from "../unknown-fields.ts";
import { escapeBytes, escapeString } from "./escapes.ts";

/** The options of `toText`. */
export interface ToTextOptions extends AnyOptions {
  /** Print unknown fields by their numbers. They are for reading: no parser takes them back. */
  showUnknown?: boolean;
  /** Sort map keys, as TensorFlow's own printers do. */
  deterministic?: boolean;
}

/** How deep unknown bytes are tried as messages. Each try reads them again. */
const GUESS_DEPTH = 10;

function literal(type: FieldType, value: unknown): string {
  if (type === "string") return `"${escapeString(value as string)}"`;
  if (type === "bytes") return `"${escapeBytes(value as Uint8Array)}"`;
  if (type === "float" || type === "double") {
    const number = type === "float" ? shortestFloat(value as number) : (value as number);
    return numberText(number).replace("Infinity", "inf").toLowerCase();
  }
  return (typeof type === "string" ? undefined : enumName(type as Enum, value as number)) ?? String(value);
}

function* longLiteralLine(start: string, value: string | Uint8Array): Generator<string> {
  yield `${start}"`;
  if (typeof value === "string") for (const part of substringsOf(value)) yield escapeString(part);
  else for (const part of slicesOf(value)) yield escapeBytes(part);
  yield '"\n';
}

function* longListLines(start: string, type: FieldType, values: unknown[]): Generator<string> {
  for (const part of slicesOf(values)) yield Array.from(part, (value) => `${start}${literal(type, value)}\n`).join("");
}

function* chain(parts: Iterable<string>[]): Generator<string> {
  for (const part of parts) yield* part;
}

function hasLength(type: FieldType): boolean {
  return type === "string" || type === "bytes";
}

/** Prints protobuf's text format, one value a line. Throws `EncodeError` for a message that `encode` refuses. */
export function toText<T extends Message>(codec: Codec<T>, message: T, options: ToTextOptions = {}): string {
  const pieces = textPieces(codec, message, options);
  // The trail reports text that is too long for a string.
  return new Trail(codec, options).nested(() => [...pieces].join(""));
}

/**
 * The text of `toText`, in pieces. A message that does not fit is refused before the first piece. Long values and
 * long lists of numbers, which are most of a large model, are printed only as their pieces are taken.
 */
export function textPieces<T extends Message>(
  codec: Codec<T>,
  message: T,
  options: ToTextOptions = {},
): Iterable<string> {
  // Encoding is the quickest check that every value fits.
  writeMessage(codec, message, { ...options, allowPartial: true });
  const trail = new Trail(codec, options);
  const resolve = anyResolver(codec, options.types);
  const parts: Iterable<string>[] = [];
  const lines: string[] = [];
  let indent = "";

  // Lines are joined as they come, since millions of short strings take many times the memory of their text.
  function joinLines(): void {
    parts.push([lines.splice(0).join("")]);
  }

  function line(text: string): void {
    if (lines.push(`${indent}${text}\n`) === PIECE_LENGTH) joinLines();
  }

  function later(pieces: Iterable<string>): void {
    joinLines();
    parts.push(pieces);
  }

  function block(name: string | number, printInside: () => void): void {
    const outer = indent;
    line(`${name} {`);
    indent += "  ";
    printInside();
    indent = outer;
    line("}");
  }

  function printValue(name: string | number, type: FieldType, value: unknown): void {
    if (isCodec(type)) block(name, () => trail.nested(() => printMessage(type, value as Message)));
    else if (hasLength(type) && (value as string).length > PIECE_LENGTH)
      later(longLiteralLine(`${indent}${name}: `, value as string | Uint8Array));
    else line(`${name}: ${literal(type, value)}`);
  }

  function printList(name: string, type: FieldType, values: unknown[]): void {
    const isLong = values.length > PIECE_LENGTH && !isCodec(type) && !hasLength(type);
    if (isLong) later(longListLines(`${indent}${name}: `, type, values));
    else for (const value of values) printValue(name, type, value);
  }

  function printedAsExpanded({ typeUrl, value }: Any): boolean {
    const type = /^[\w.-]+\/[\w.]+$/.test(typeUrl) ? resolve(typeUrl) : undefined;
    const inner = type && unlessMalformed(() => type.decode(value, options));
    if (inner) printValue(`[${typeUrl}]`, type, inner);
    return inner !== undefined;
  }

  function printMessage(owner: Codec, given: Message): void {
    if (!(isAny(owner) && printedAsExpanded(given as Any))) printFields(owner, given);
    if (options.showUnknown) printUnknown(unknownFields(given, options), GUESS_DEPTH);
  }

  function printFields(owner: Codec, given: Message): void {
    for (const field of owner.fields) {
      const { type, mapKey } = field;
      const value = getIfSet(given, field);
      if (value === undefined) continue;
      const name = textName(owner, field);
      if (!mapKey) {
        if (field.repeated) printList(name, type, value as unknown[]);
        else printValue(name, type, value);
        continue;
      }
      const map = value as Map<unknown, unknown>;
      for (const [key, item] of options.deterministic ? sortedByKey(map) : map) {
        block(name, () => {
          printValue("key", mapKey, key);
          printValue("value", type, item);
        });
      }
    }
  }

  function printUnknown(fields: UnknownField[], guesses: number): void {
    for (const { number, wireType, value } of fields) {
      if (wireType === "group") {
        block(number, () => printUnknown(value, guesses));
      } else if (wireType === "len") {
        const inner = guesses > 0 ? unlessMalformed(() => unknownFields({ $unknown: value })) : undefined;
        if (inner?.length) block(number, () => printUnknown(inner, guesses - 1));
        else printValue(number, "bytes", value);
      } else if (wireType === "varint") {
        line(`${number}: ${value}`);
      } else {
        line(`${number}: 0x${value.toString(16).padStart(wireType === "i32" ? 8 : 16, "0")}`);
      }
    }
  }

  trail.nested(() => printMessage(codec, message));
  joinLines();
  return chain(parts);
}
