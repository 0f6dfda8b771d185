import { hasPresence, isCodec } from "../wire/fields.ts";
import type { Properties } from "../wire/layout.ts";
import { scalarOf } from "../wire/scalars.ts";
import type { Codec, Field, FieldType, Message, Oneof } from "../wire/types.ts";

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
  const List = scalarOf(type).list?.List;
  return List ? new List(values as never[]) : values;
}

const fieldsByName = /* @__PURE__ */ new WeakMap<Codec, Map<string, Field>>();

/** A field's name in text format. A group that is declared with its field goes by the name of its type. */
export function textName({ protoName, type, group }: Field): string {
  const typeName = group && isCodec(type) ? type.typeName.slice(type.typeName.lastIndexOf(".") + 1) : "";
  return typeName.toLowerCase() === protoName ? typeName : protoName;
}

/** Finds a field by any of its names. Where the names of two fields clash, the `.proto` name wins. */
export function fieldByName(codec: Codec, name: string): Field | undefined {
  let fields = fieldsByName.get(codec);
  if (!fields) {
    fields = new Map(codec.fields.map((field) => [field.name, field]));
    for (const field of codec.fields) fields.set(field.jsonName ?? field.name, field).set(textName(field), field);
    for (const field of codec.fields) fields.set(field.protoName, field);
    fieldsByName.set(codec, fields);
  }
  return fields.get(name);
}
