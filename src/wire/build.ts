import { bytesOf } from "./bytes.ts";
import { classOf } from "./errors.ts";
import { EMPTY_BYTES } from "./lists.ts";
import { Reader } from "./reader.ts";
import { fits, is64Bit, isCodec, listClassOf, scalarOf } from "./scalars.ts";
import { Trail } from "./trail.ts";
import type { Codec, DepthOptions, Field, FieldType, MapKeyType, Message, Oneof } from "./types.ts";

/** A message as the field tables see it. */
export type Properties = Message & Record<string, unknown>;

/** A message with nothing set is what no bytes decode to. */
export function emptyMessage<T extends Message>(codec: Codec<T>): T & Properties {
  return codec.read(new Reader(EMPTY_BYTES)) as T & Properties;
}

export function isPlainObject(value: unknown): value is Properties {
  return typeof value === "object" && value !== null && !Array.isArray(value) && classOf(value) === undefined;
}

/** Reads a map key that an object's property name has turned into text. Other text is returned as it is. */
export function keyFromText(type: MapKeyType, text: string): unknown {
  if (type === "bool") return text === "true" || (text !== "false" && text);
  if (type === "string" || !/^-?\d{1,20}$/.test(text)) return text;
  return is64Bit(type) ? BigInt(text) : Number(text);
}

/**
 * Builds a message from `init`, or throws an `EncodeError` that names the first value that does not fit.
 * With `exact`, it takes only what `encode` takes: every field present, and none in a shorthand.
 */
export function build(root: Codec, init: unknown, options: DepthOptions | undefined, exact: boolean): Message {
  const trail: Trail = new Trail(root, options);

  function message(codec: Codec, given: unknown): Message {
    if (!isPlainObject(given)) trail.refuse(codec.typeName, given);
    const result = emptyMessage(codec);
    for (const name of Object.keys(exact ? result : given)) {
      const value = given[name];
      if (value === undefined && (!exact || result[name] === undefined)) continue;
      const members = codec.fields.filter((field) => (field.oneof ?? field.name) === name);
      if (name === "$unknown") result[name] = single("bytes", value) as Uint8Array;
      else if (members.length === 0) trail.refuse(`a field of ${codec.typeName}`, name);
      else if (members[0].oneof) result[name] = oneof(members, value as Oneof);
      else result[name] = trail.at(members[0], () => fieldValue(members[0], value));
    }
    return result;
  }

  function oneof(members: Field[], given: Oneof): Oneof {
    const field = members.find(({ name }) => name === given?.case);
    if (!field) trail.refuse(`${members[0].oneof}.case to be one of ${members.map(({ name }) => name)}`, given?.case);
    return { case: field.name, value: trail.at(field, () => single(field.type, given.value)) };
  }

  function fieldValue({ type, repeated, mapKey }: Field, given: unknown): unknown {
    if (mapKey) return map(mapKey, type, given);
    if (!repeated) return single(type, given);
    const List = listClassOf(scalarOf(type));
    if (List && classOf(given) === List.name) return given;
    if (exact ? List || !Array.isArray(given) : !Array.isArray(given) && !ArrayBuffer.isView(given)) {
      trail.refuse(List?.name ?? "an array", given);
    }
    const values = Array.from(given as unknown[], (item, index) => trail.at(index, () => single(type, item)));
    return List ? new List(values as never[]) : values;
  }

  function map(keyType: MapKeyType, type: FieldType, given: unknown): Map<unknown, unknown> {
    const isMap = classOf(given) === "Map";
    if (!isMap && (exact || !isPlainObject(given))) trail.refuse("Map", given);
    const result = new Map();
    for (const [name, item] of isMap ? (given as Map<string, unknown>) : Object.entries(given as object)) {
      const key = single(keyType, isMap ? name : keyFromText(keyType, name));
      trail.at(key, () => trail.nested(() => result.set(key, single(type, item))));
    }
    return result;
  }

  function single(type: FieldType, given: unknown): unknown {
    if (isCodec(type)) return trail.nested(() => message(type, given));
    const scalar = scalarOf(type);
    const value = !exact && is64Bit(scalar) && Number.isSafeInteger(given) ? BigInt(given as number) : given;
    if (!fits(scalar, value)) trail.refuse(is64Bit(scalar) ? `${scalar} as a bigint` : scalar, given);
    if (scalar === "bytes") return (value as object).constructor === Uint8Array ? value : bytesOf(value as Uint8Array);
    if (scalar === "float") return Math.fround(value as number);
    return value === 0 && scalar !== "double" ? 0 : value;
  }

  return single(root, init) as Message;
}
