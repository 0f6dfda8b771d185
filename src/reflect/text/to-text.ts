import { writeMessage } from "../../wire/define.ts";
import { isCodec } from "../../wire/fields.ts";
import type { Codec, Enum, FieldType, Message } from "../../wire/types.ts";
import { sortedByKey } from "../../wire/values/map.ts";
import type { Any } from "../../wkt/any.ts";
import { getIfSet } from "../access.ts";
import { type AnyOptions, anyResolver, isAny, unlessMalformed } from "../any-types.ts";
import { enumName } from "../enums.ts";
import { numberText, shortestFloat } from "../numbers.ts";
import { Trail } from "../trail.ts";
import { type UnknownField, unknownFields } from "../unknown-fields.ts";
import { escapeBytes, escapeString } from "./escapes.ts";

export interface ToTextOptions extends AnyOptions {
  /** Print unknown fields by their numbers. They are for reading: no parser takes them back. */
  showUnknown?: boolean;
  /** Sort map keys, as TensorFlow's own printers do. */
  deterministic?: boolean;
}

/** How deep unknown bytes are tried as messages. Each try reads them again. */
const GUESS_DEPTH = 10;
/** Lines are joined as they come, since millions of short strings take many times the memory of their text. */
const LINES_PER_PIECE = 4096;

function literal(type: FieldType, value: unknown): string {
  if (type === "string") return `"${escapeString(value as string)}"`;
  if (type === "bytes") return `"${escapeBytes(value as Uint8Array)}"`;
  if (type === "float" || type === "double") {
    const number = type === "float" ? shortestFloat(value as number) : (value as number);
    return numberText(number).replace("Infinity", "inf").toLowerCase();
  }
  return (typeof type === "string" ? undefined : enumName(type as Enum, value as number)) ?? String(value);
}

/** Prints protobuf's text format, one value a line. Throws `EncodeError` for a message that `encode` refuses. */
export function toText<T extends Message>(codec: Codec<T>, message: T, options: ToTextOptions = {}): string {
  // Encoding is the quickest check that every value fits.
  writeMessage(codec, message, options);
  const trail = new Trail(codec, options);
  const resolve = anyResolver(codec, options.types);
  const pieces: string[] = [];
  const lines: string[] = [];
  let indent = "";

  function line(text: string): void {
    if (lines.push(`${indent}${text}\n`) === LINES_PER_PIECE) pieces.push(lines.splice(0).join(""));
  }

  function block(name: string | number, printInside: () => void): void {
    const outer = indent;
    line(`${name} {`);
    indent += "  ";
    printInside();
    indent = outer;
    line("}");
  }

  function printValue(name: string, type: FieldType, value: unknown): void {
    if (isCodec(type)) block(name, () => trail.nested(() => printMessage(type, value as Message)));
    else line(`${name}: ${literal(type, value)}`);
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
      const { protoName, type, mapKey } = field;
      const value = getIfSet(given, field);
      if (value === undefined) continue;
      if (!mapKey) {
        for (const item of field.repeated ? (value as unknown[]) : [value]) printValue(protoName, type, item);
        continue;
      }
      const map = value as Map<unknown, unknown>;
      for (const key of (options.deterministic ? sortedByKey(map) : map).keys()) {
        block(protoName, () => {
          printValue("key", mapKey, key);
          printValue("value", type, map.get(key));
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
        else line(`${number}: ${literal("bytes", value)}`);
      } else if (wireType === "varint") {
        line(`${number}: ${value}`);
      } else {
        line(`${number}: 0x${value.toString(16).padStart(wireType === "i32" ? 8 : 16, "0")}`);
      }
    }
  }

  return trail.nested(() => {
    printMessage(codec, message);
    return pieces.concat(lines).join("");
  });
}
