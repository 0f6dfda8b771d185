// Messages in JSON or text format, whose field names tell their type.

import { FileError } from "../../files/file-error.ts";
import { fieldByName } from "../../reflect/access.ts";
import { fromJsonString } from "../../reflect/json/from-json.ts";
import { ParseError } from "../../reflect/parse-error.ts";
import { fromText } from "../../reflect/text/from-text.ts";
import { isCodec } from "../../wire/fields.ts";
import type { Codec, Field, Message } from "../../wire/types.ts";
import { anyOptions, type Context, type Encoding } from "../context.ts";
import { attempt, isDataError } from "../faults.ts";
import { commonTypes } from "./common-types.ts";
import { FILE_TRAITS } from "./traits.ts";
import { typeLabel } from "./type-label.ts";

/** Enough to get past a licence in comments. */
const HEAD_BYTES = 0x10000;

const LONGEST_COMMON_WORD = "description".length;

export type TextEncoding = Exclude<Encoding, "binary">;

export interface Parsed {
  codec: Codec;
  message: Message;
  /** The first of the names that were skipped. */
  skipped?: ParseError;
}

function headOf(bytes: Uint8Array): string {
  return new TextDecoder().decode(bytes.subarray(0, HEAD_BYTES));
}

/** Nearly every tag and many lengths of a binary message are control characters. */
export function encodingOf(bytes: Uint8Array): Encoding {
  if (bytes.subarray(0, 256).some((byte) => byte < 9 || (byte > 13 && byte < 32))) return "binary";
  return /^\s*([{"]|\[\s*[{"\d\]])/.test(headOf(bytes)) ? "json" : "text";
}

export function parseAs(codec: Codec, bytes: Uint8Array, encoding: TextEncoding, context: Context): Parsed {
  const parse = encoding === "json" ? fromJsonString : fromText;
  const settings = anyOptions(context);
  try {
    return { codec, message: parse(codec, bytes, settings) };
  } catch (error) {
    if (!(context.ignoreUnknown && error instanceof ParseError && error.code === "UNKNOWN_NAME")) throw error;
    return { codec, message: parse(codec, bytes, { ...settings, ignoreUnknown: true }), skipped: error };
  }
}

function firstName(bytes: Uint8Array): string {
  return /^\s*(?:\{\s*")?(\w+)"?\s*[:{<[]/.exec(headOf(bytes).replace(/#.*/g, ""))?.[1] ?? "";
}

/** The types that have a field of this name, the likeliest first. */
function typesWith(name: string): Codec[] {
  const codecs = new Set([...FILE_TRAITS.map(({ codec }) => codec), ...commonTypes()]);
  return [...codecs].filter((codec) => fieldByName(codec, name));
}

function isLater(a: ParseError, b: ParseError): boolean {
  return ((a.line ?? 0) - (b.line ?? 0) || (a.column ?? 0) - (b.column ?? 0)) > 0;
}

function hasTraits({ codec, message }: Parsed): boolean {
  return attempt(() => FILE_TRAITS.find((trait) => trait.codec === codec)?.fits(message)) === true;
}

/** Parses as the one type that takes the text. If none does, the fault is that of the type which got furthest. */
export function parseAny(bytes: Uint8Array, encoding: TextEncoding, context: Context): Parsed | undefined {
  const name = firstName(bytes);
  const takers: Parsed[] = [];
  let furthest: { codec: Codec; error: ParseError } | undefined;
  for (const codec of typesWith(name)) {
    const result = attempt(() => parseAs(codec, bytes, encoding, { ...context, ignoreUnknown: false }));
    if (!isDataError(result) && hasTraits(result)) return result;
    if (!commonTypes().includes(codec)) continue;
    if (!isDataError(result)) {
      takers.push(result);
    } else if (result instanceof ParseError && (!furthest || isLater(result, furthest.error))) {
      furthest = { codec, error: result };
    }
  }
  if (takers.length > 1) {
    const names = takers.slice(0, 5).map(({ codec }) => typeLabel(codec));
    throw new FileError("AMBIGUOUS", `this fits several types, such as ${names.join(", ")}: pick one with --type`);
  }
  if (takers.length > 0 || !furthest) return takers[0];

  const { codec, error } = furthest;
  const lenient = attempt(() => parseAs(codec, bytes, encoding, context));
  if (!isDataError(lenient) && hasTraits(lenient)) return lenient;
  // Any JSON or YAML file may start with `name` or `version`, so only a more telling start makes the fault ours.
  const isTelling = isCodec((fieldByName(codec, name) as Field).type) || name.length > LONGEST_COMMON_WORD;
  if (isTelling) throw isDataError(lenient) ? lenient : error;
  return undefined;
}
