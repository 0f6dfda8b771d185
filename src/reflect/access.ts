import { hasPresence, isCodec, type Properties } from "../wire/fields.ts";
import { rulesOf } from "../wire/rules.ts";
import type { Codec, Field, FieldType, Message, NumberListClass, Oneof } from "../wire/types.ts";

/** A field's value, or undefined if the wire format would leave the field out. */
export function getIfSet(message: Message, field: Field): unknown {
  const value = (message as Properties)[field.oneof ?? field.name];
  if (value === undefined) return undefined;
  if (field.oneof) return (value as Oneof).case === field.name ? (value as Oneof).value : undefined;
  if (hasPresence(field)) return value;
  if (field.mapKey) return (value as Map<unknown, unknown>).size > 0 ? value : undefined;
  if (field.repeated || field.type === "bytes") return (value as unknown[]).length > 0 ? value : undefined;
  if (field.type === "float" || field.type === "double") {
    return Object.is(field.type === "float" ? Math.fround(value as number) : value, 0) ? undefined : value;
  }
  return value || undefined;
}

export function setField(message: Message, field: Field, value: unknown): void {
  (message as Properties)[field.oneof ?? field.name] = field.oneof ? { case: field.name, value } : value;
}

/** The values as a repeated field holds them: in a typed array, if their type has one. */
export function listOf(type: FieldType, values: unknown[]): ArrayLike<unknown> {
  const List = rulesOf(type).emptyList?.constructor as NumberListClass | undefined;
  return List ? new List(values as never[]) : values;
}

/** The last part of a group's type name, if its field has that name in small letters. */
function groupName({ protoName, type, group }: Field): string | undefined {
  const name = group && isCodec(type) ? type.typeName.slice(type.typeName.lastIndexOf(".") + 1) : undefined;
  return name?.toLowerCase() === protoName ? name : undefined;
}

/** A field's name in text format. A group that is declared with its field goes by the name of its type. */
export function textName(owner: Codec, field: Field): string {
  const name = groupName(field);
  return name && (field.type as Codec).typeName === `${owner.typeName}.${name}` ? name : field.protoName;
}

function jsonName(field: Field): string {
  return field.jsonName ?? field.name;
}

/** Makes a function that finds a field by any of these names. Where those of two fields clash, the earlier kind wins. */
function finderBy(
  ...kinds: ((field: Field) => string | undefined)[]
): (codec: Codec, name: string) => Field | undefined {
  const tables = new WeakMap<Codec, Map<string | undefined, Field>>();
  return (codec, name) => {
    let fields = tables.get(codec);
    if (!fields) {
      fields = new Map(
        kinds.flatMap((nameOf) => codec.fields.map((field) => [nameOf(field), field] as const)).reverse(),
      );
      tables.set(codec, fields);
    }
    return fields.get(name);
  };
}

const propertyName = (field: Field): string => field.name;
const protoName = (field: Field): string => field.protoName;

export const fieldByName = /* @__PURE__ */ finderBy(propertyName, protoName, jsonName, groupName);
export const fieldInJson = /* @__PURE__ */ finderBy(jsonName, protoName, propertyName, groupName);
export const fieldInText = /* @__PURE__ */ finderBy(protoName, groupName);
