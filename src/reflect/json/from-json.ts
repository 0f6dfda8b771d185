import { keyFromText } from "../../wire/create.ts";
import { EMPTY_BYTES } from "../../wire/empty.ts";
import { maxDepthOf, mismatch, show } from "../../wire/errors.ts";
import { emptyMessage, isCodec, type Properties } from "../../wire/fields.ts";
import { isPlainObject } from "../../wire/kinds.ts";
import { rulesOf } from "../../wire/rules.ts";
import type { Codec, Enum, Field, FieldType, JsonValue, MapKeyType, Message, ScalarRules } from "../../wire/types.ts";
import type { Any } from "../../wkt/any.ts";
import { NullValue } from "../../wkt/struct.ts";
import { fieldByName, fieldInJson, listOf, setField } from "../access.ts";
import { anyResolver, isAny } from "../any-types.ts";
import { describeEnum, enumNumber } from "../enums.ts";
import { exactInteger, JSON_NUMBER } from "../numbers.ts";
import { complete, type ParseOptions, ParseTrail, type ValueType } from "../parse-trail.ts";
import type { TextInput } from "../scanner.ts";
import { fromBase64 } from "./base64.ts";
import { JsonParser, type JsonPath } from "./parse.ts";

/** The options of `fromJson` and `fromJsonString`. */
export type FromJsonOptions = ParseOptions;

function floatFrom(json: unknown): number | undefined {
  if (json === "NaN" || json === "Infinity" || json === "-Infinity") return Number(json);
  const isNumeric =
    typeof json === "string" ? JSON_NUMBER.test(json) : typeof json === "number" || typeof json === "bigint";
  return isNumeric && Number.isFinite(Number(json)) ? Number(json) : undefined;
}

/** A number past 2^53 may have been rounded on its way here, so only text and `bigint` can give one. */
function integerFrom(json: unknown): bigint | undefined {
  if (typeof json === "string") return exactInteger(json);
  return typeof json === "bigint" || Number.isSafeInteger(json) ? BigInt(json as number) : undefined;
}

function scalarFrom({ name, empty }: ScalarRules, json: unknown): unknown {
  if (name === "string" || name === "bool") return json;
  if (name === "bytes") return typeof json === "string" ? fromBase64(json) : undefined;
  if (name === "float" || name === "double") return floatFrom(json);
  return typeof empty === "bigint" ? integerFrom(json) : Number(integerFrom(json));
}

function describeScalar({ name, empty }: ScalarRules): string {
  if (name === "bytes") return "bytes in base64";
  return typeof empty === "bigint" ? `${name} (as a string if past 2^53)` : name;
}

function takesNull({ type, repeated, mapKey }: Field): boolean {
  return !repeated && !mapKey && (type === NullValue || (isCodec(type) && type.json?.takesNull === true));
}

/** `path` is kept pointing at the JSON value being converted, so that a fault can be placed in the text. */
function convert(root: Codec, rootJson: unknown, options: FromJsonOptions, trail: ParseTrail, path: JsonPath): Message {
  const resolve = anyResolver(root, options.types);

  function inside<T>(step: string | number, visit: () => T): T {
    path.push(step);
    const result = visit();
    path.pop();
    return result;
  }

  function eachMember(json: Properties, visit: (name: string, item: unknown) => void): void {
    for (const [name, item] of Object.entries(json)) if (item !== undefined) inside(name, () => visit(name, item));
  }

  function message(codec: Codec, json: unknown, isInAny = false): Message {
    if (codec.json) {
      return codec.json.fromJson(json as JsonValue, {
        field: (name, value) => fieldValue(fieldByName(codec, name) as Field, value),
        fail: (expected) => trail.refuse(expected, json),
      });
    }
    if (!isPlainObject(json)) trail.refuse(`an object for ${codec.typeName}`, json);
    if (isAny(codec)) return any(json);
    const result = emptyMessage(codec);
    const seen = new Set<string>();
    eachMember(json, (name, item) => {
      if (isInAny && name === "@type") return;
      const field = fieldInJson(codec, name) ?? trail.unknownName(`a field of ${codec.typeName}`, name);
      if (!field || (item === null && !takesNull(field))) return;
      const property = field.oneof ?? field.name;
      if (seen.has(property)) trail.fail("DUPLICATE", `expected one value for ${property}, found ${name} as well`);
      const value = trail.at(field, () => fieldValue(field, item));
      if (value === undefined) return;
      seen.add(property);
      setField(result, field, value);
    });
    return result;
  }

  function any(json: Properties): Any {
    if (Object.keys(json).length === 0) return { typeUrl: "", value: EMPTY_BYTES };
    if (json["@type"] === undefined) trail.fail("BAD_VALUE", 'expected the key "@type" in an Any, found none');
    const typeUrl = inside("@type", () => single({ type: "string" }, json["@type"])) as string;
    if ("@bytes" in json) return { typeUrl, value: anyContent(json, "@bytes", "bytes") as Uint8Array };
    const type =
      resolve(typeUrl) ?? trail.fail("UNKNOWN_NAME", mismatch("a type that the option types knows", typeUrl));
    const hasOwnForm = type.json || isAny(type);
    const inner = hasOwnForm ? anyContent(json, "value", type) : trail.nested(() => message(type, json, true));
    return { typeUrl, value: type.encode(complete(type, inner as Message, options), options) };
  }

  /** The content of an `Any` that holds all of it under one key. */
  function anyContent(json: Properties, key: string, type: FieldType): unknown {
    eachMember(json, (name) => {
      if (name !== "@type" && name !== key) trail.unknownName(`the key "${key}"`, name);
    });
    return inside(key, () => single({ type }, json[key]));
  }

  function fieldValue(field: Field, json: unknown): unknown {
    const { type, repeated, mapKey } = field;
    if (mapKey) return map(mapKey, field, json);
    if (!repeated) return single(field, json);
    if (!Array.isArray(json)) trail.refuse("an array", json);
    const values = Array.from(json, (item, index) => inside(index, () => trail.at(index, () => single(field, item))));
    return listOf(
      type,
      values.filter((value) => value !== undefined),
    );
  }

  function map(keyType: MapKeyType, type: ValueType, json: unknown): Map<unknown, unknown> {
    if (!isPlainObject(json)) trail.refuse("an object", json);
    const result = new Map();
    eachMember(json, (name, item) => {
      const key = keyFromText(rulesOf(keyType).empty, name);
      if (!rulesOf(keyType).fits(key)) trail.refuse(`a key of type ${keyType}`, name);
      if (result.has(key)) trail.duplicate(`the key ${show(key)}`);
      const value = trail.at(key, () => trail.nested(() => single(type, item)));
      if (value !== undefined) result.set(key, value);
    });
    return result;
  }

  /** Returns undefined for an enum name that is to be ignored. */
  function single(valueType: ValueType, json: unknown): unknown {
    const { type } = valueType;
    if (isCodec(type)) return trail.nested(() => message(type, json));
    if (type === NullValue && json === null) return NullValue.NULL_VALUE;
    if (typeof type !== "string" && typeof json === "string" && !JSON_NUMBER.test(json)) {
      return enumNumber(type as Enum, json) ?? trail.unknownName(describeEnum(type as Enum), json);
    }
    const scalar = rulesOf(type);
    const value = scalarFrom(scalar, json);
    if (!scalar.fits(value)) trail.refuse(describeScalar(scalar), json);
    trail.checkListed(valueType, value);
    // The bytes are new already.
    return scalar.name === "bytes" ? value : scalar.normalize(value);
  }

  return complete(root, single({ type: root }, rootJson) as Message, options);
}

/** Converts from a ProtoJSON value, in either style of field names. Throws `ParseError`. */
export function fromJson<T extends Message>(codec: Codec<T>, json: unknown, options: FromJsonOptions = {}): T {
  return convert(codec, json, options, new ParseTrail(codec, options), []) as T;
}

/** Parses ProtoJSON text. Beyond `fromJson`, it refuses repeated keys, keeps 64-bit numbers exact and gives positions. */
export function fromJsonString<T extends Message>(codec: Codec<T>, text: TextInput, options: FromJsonOptions = {}): T {
  const trail = new ParseTrail(codec, options);
  const parser = new JsonParser(text, trail, maxDepthOf(options));
  const json = parser.parse();
  const path: JsonPath = [];
  trail.position = () => parser.positionOf(path);
  return convert(codec, json, options, trail, path) as T;
}
