import { writeMessage } from "../../wire/encode.ts";
import { isCodec, type Properties } from "../../wire/fields.ts";
import type { Codec, Enum, Field, FieldType, JsonValue, Message } from "../../wire/types.ts";
import type { Any } from "../../wkt/any.ts";
import { NullValue } from "../../wkt/struct.ts";
import { fieldByName, getIfSet } from "../access.ts";
import { type AnyOptions, anyResolver, isAny, unlessMalformed } from "../any-types.ts";
import { enumName } from "../enums.ts";
import { shortestFloat } from "../numbers.ts";
import { Trail } from "../trail.ts";
import { toBase64 } from "./base64.ts";
import { stringify } from "./stringify.ts";

/** The options of `toJson`. */
export interface ToJsonOptions extends AnyOptions {
  /** Use the names of the `.proto` file, such as `queue_name`. */
  protoNames?: boolean;
  /** Also write zeros, empty strings, lists and maps. Absent messages, optional fields and oneofs stay out. */
  emitDefaults?: boolean;
  enumsAsNumbers?: boolean;
}

/** The options of `toJsonString`. */
export interface ToJsonStringOptions extends ToJsonOptions {
  /** Spaces for each level. With none, the text is one line. */
  indent?: number;
}

/** ProtoJSON's form of a scalar. A number is taken as a double. */
export function scalarJson(value: unknown): JsonValue {
  if (typeof value === "object") return toBase64(value as Uint8Array);
  if (typeof value === "bigint" || (typeof value === "number" && !Number.isFinite(value))) return String(value);
  return value as JsonValue;
}

/** Converts to ProtoJSON, which has no place for unknown fields. Throws `EncodeError` for a value that does not fit. */
export function toJson<T extends Message>(codec: Codec<T>, message: T, options: ToJsonOptions = {}): JsonValue {
  return jsonTree(codec, message, options, toBase64);
}

/** The work of `toJson`, with the caller's own form for bytes. */
export function jsonTree<T extends Message>(
  codec: Codec<T>,
  message: T,
  options: ToJsonOptions,
  bytesJson: (bytes: Uint8Array) => JsonValue,
): JsonValue {
  // Encoding is the quickest check that every value fits.
  writeMessage(codec, message, { ...options, allowPartial: true });
  const trail: Trail = new Trail(codec, options);
  const resolve = anyResolver(codec, options.types);

  function messageJson(type: Codec, given: Message): JsonValue {
    if (isAny(type)) return anyJson(given as Any);
    if (type.json) {
      return type.json.toJson(given, {
        field: (name, value) => fieldJson(fieldByName(type, name) as Field, value),
        fail: (expected) => trail.fail("BAD_VALUE", `expected ${expected}, found a ${type.typeName} that is not`),
      });
    }
    const entries: [string, JsonValue][] = [];
    for (const field of type.fields) {
      const value = options.emitDefaults && !field.oneof ? (given as Properties)[field.name] : getIfSet(given, field);
      if (value === undefined) continue;
      const name = options.protoNames ? field.protoName : (field.jsonName ?? field.name);
      entries.push([name, trail.at(field, () => fieldJson(field, value))]);
    }
    // Unlike an assignment, this takes the name `__proto__` as data.
    return Object.fromEntries(entries);
  }

  function anyJson({ typeUrl, value }: Any): JsonValue {
    if (typeUrl === "" && value.length === 0) return {};
    const type = resolve(typeUrl);
    const inner = type && unlessMalformed(() => type.decode(value, options));
    // ProtoJSON has no form for a type that is not known, and real models hold such types.
    if (!inner) return { "@type": typeUrl, "@bytes": bytesJson(value) };
    const json = valueJson(type, inner);
    return type.json || isAny(type) ? { "@type": typeUrl, value: json } : { "@type": typeUrl, ...(json as object) };
  }

  function fieldJson({ type, repeated, mapKey }: Field, value: unknown): JsonValue {
    if (repeated) return Array.from(value as unknown[], (item, index) => trail.at(index, () => valueJson(type, item)));
    if (!mapKey) return valueJson(type, value);
    const entries = [...(value as Map<unknown, unknown>)];
    return Object.fromEntries(entries.map(([key, item]) => [String(key), trail.at(key, () => valueJson(type, item))]));
  }

  function valueJson(type: FieldType, value: unknown): JsonValue {
    if (isCodec(type)) return trail.nested(() => messageJson(type, value as Message));
    if (type === NullValue && value === NullValue.NULL_VALUE) return null;
    if (type === "bytes") return bytesJson(value as Uint8Array);
    if (typeof type === "string") return scalarJson(type === "float" ? shortestFloat(value as number) : value);
    return (options.enumsAsNumbers ? undefined : enumName(type as Enum, value as number)) ?? (value as number);
  }

  return valueJson(codec, message);
}

/** Prints ProtoJSON. Unlike `JSON.stringify` over `toJson`, it keeps the sign of -0. */
export function toJsonString<T extends Message>(
  codec: Codec<T>,
  message: T,
  options: ToJsonStringOptions = {},
): string {
  return stringify(toJson(codec, message, options), options.indent);
}
