// Reads the message that fills a file, in binary, JSON or text format, and tells its type.

import { FileError } from "../../files/file-error.ts";
import { isText } from "../../files/look-alikes.ts";
import { GraphDef, MetaGraphDef, SavedModel } from "../../messages/index.ts";
import { fieldByName } from "../../reflect/access.ts";
import { fromJsonString } from "../../reflect/json/from-json.ts";
import { ParseError } from "../../reflect/parse-error.ts";
import { fromText } from "../../reflect/text/from-text.ts";
import { DecodeError } from "../../wire/errors.ts";
import { isCodec } from "../../wire/fields.ts";
import type { Codec, Field, Message } from "../../wire/types.ts";
import { anyOptions, type Context, type Encoding } from "../context.ts";
import { attempt, isDataError } from "../faults.ts";
import { withArticle } from "../wording.ts";
import { decodeAs, type UnknownCount } from "./fields.ts";
import { FILE_TRAITS, recogniseWithin } from "./traits.ts";
import { commonTypes, typeLabel } from "./types.ts";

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

export function encodingOf(bytes: Uint8Array): Encoding {
  if (!isText(bytes)) return "binary";
  return /^\s*([{"]|\[\s*[{"\d\]])/.test(headOf(bytes)) ? "json" : "text";
}

function parseAs(codec: Codec, bytes: Uint8Array, encoding: TextEncoding, context: Context): Parsed {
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
function parseAny(bytes: Uint8Array, encoding: TextEncoding, context: Context): Parsed | undefined {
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
    throw new FileError("AMBIGUOUS", `this fits several types, such as ${names.join(", ")}`, { option: "type" });
  }
  if (takers.length > 0 || !furthest) return takers[0];

  const { codec, error } = furthest;
  const lenient = attempt(() => parseAs(codec, bytes, encoding, context));
  if (!isDataError(lenient) && hasTraits(lenient)) return lenient;
  // Any JSON or YAML file may start with `name` or `version`, so only a more telling start makes the fault ours.
  const isTelling = isCodec((fieldByName(codec, name) as Field).type) || name.length > LONGEST_COMMON_WORD;
  // Sound text whose names the type lacks, such as a label map, is of another type.
  const isOtherType = error.code === "UNKNOWN_NAME" && !isDataError(lenient) && context.ignoreUnknown;
  if (isTelling && !isOtherType) throw isDataError(lenient) ? lenient : error;
  return undefined;
}

/** A message that fills a file. */
export interface FileMessage extends Parsed {
  encoding: Encoding;
  /** Only binary input can have any. */
  unknown?: UnknownCount;
}

/** A fault this many fields deep is in a message that did start as that type. */
const TELLING_DEPTH = 3;

/** A model nested past the limit is still a model, so the user should hear of the limit. */
function refuseDeepModel(bytes: Uint8Array, { limits }: Context): void {
  for (const codec of [SavedModel, GraphDef, MetaGraphDef] as Codec[]) {
    const fault = attempt(() => codec.decode(bytes, limits));
    if (fault instanceof DecodeError && fault.code === "TOO_DEEP" && fault.path.split(".").length > TELLING_DEPTH)
      throw fault;
  }
}

/** Reads a message of any type that its structure tells. */
export function detectMessage(bytes: Uint8Array, context: Context): FileMessage | undefined {
  const encoding = context.from ?? encodingOf(bytes);
  if (encoding !== "binary") {
    const parsed = parseAny(bytes, encoding, context);
    return parsed && { ...parsed, encoding };
  }
  const decoded = recogniseWithin(FILE_TRAITS, bytes, context.limits);
  if (!decoded) refuseDeepModel(bytes, context);
  return decoded && { ...decoded, encoding };
}

function readAs(codec: Codec, bytes: Uint8Array, context: Context): FileMessage {
  const encoding = context.from ?? encodingOf(bytes);
  if (encoding === "binary") return { ...decodeAs(codec, bytes, context.limits), encoding };
  const parsed = attempt(() => parseAs(codec, bytes, encoding, context));
  if (!isDataError(parsed)) return { ...parsed, encoding };
  // A short binary message of strings can be free of control characters.
  const decoded = context.from ? parsed : attempt(() => decodeAs(codec, bytes, context.limits));
  if (isDataError(decoded) || decoded.unknown.count > 0) throw parsed;
  return { ...decoded, encoding: "binary" };
}

/** Reads a message as the type that the user named, unless it is plainly another. */
export function readMessage(codec: Codec, bytes: Uint8Array, context: Context): FileMessage {
  const result = attempt(() => readAs(codec, bytes, context));
  if (!isDataError(result) && (!result.unknown?.count || context.ignoreUnknown)) return result;
  const other = attempt(() => detectMessage(bytes, { ...context, ignoreUnknown: false }));
  if (other && !isDataError(other) && other.codec !== codec && !other.unknown?.count) {
    const [wanted, found] = [typeLabel(codec), typeLabel(other.codec)];
    const reason = `expected ${withArticle(wanted)}, found ${withArticle(found)}`;
    throw new FileError("BAD_FORMAT", reason, { option: "type" });
  }
  if (isDataError(result)) throw result;
  return result;
}
