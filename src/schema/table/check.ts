// What a field table must be, before a codec is made from it or held against it.

import { refuseValue } from "../../wire/errors.ts";
import { hasPresence, isCodec } from "../../wire/fields.ts";
import { isPlainObject } from "../../wire/kinds.ts";
import { isScalarName, rulesOf } from "../../wire/rules.ts";
import type { Field } from "../../wire/types.ts";

export const MAX_FIELD_NUMBER = 0x1fffffff;
const FLAGS = ["repeated", "optional", "required", "packed", "group", "closed"];
const NAMES = ["name", "protoName", "jsonName", "oneof", "mapKey"];
const OTHERS = ["number", "type", "default"];

function isEnum(type: unknown): boolean {
  return isPlainObject(type) && Object.values(type).every((value) => rulesOf("int32").fits(value));
}

function checkSettings(path: string, field: Field): void {
  for (const [key, value] of Object.entries(field)) {
    if (value === undefined || OTHERS.includes(key)) continue;
    const expected = FLAGS.includes(key) ? "boolean" : "string";
    if (!FLAGS.includes(key) && !NAMES.includes(key)) refuseValue(path, "a setting of a row, such as repeated", key);
    if (typeof value !== expected) refuseValue(path, `a ${expected} for ${key}`, value);
  }
}

function checkType(path: string, { type, mapKey }: Field): void {
  const isScalar = isScalarName(type) && (type as string) !== "enum";
  if (!isScalar && !isEnum(type) && !(isPlainObject(type) && isCodec(type))) {
    refuseValue(path, 'a scalar such as "int32", an enum or a codec', type);
  }
  if (mapKey !== undefined && !/^(string|bool|(u?int|sint|s?fixed)(32|64))$/.test(mapKey)) {
    refuseValue(path, "an integer type, bool or string for mapKey", mapKey);
  }
}

/** The first setting that this kind of field cannot use. */
function misplacedSetting(field: Field): string | undefined {
  const { type, repeated } = field;
  const shapes = (["repeated", "mapKey", "oneof", "optional", "required"] as const).filter((key) => field[key]);
  if (shapes.length > 1) return shapes[1];
  if (field.group && (!isCodec(type) || field.mapKey)) return "group";
  if (field.closed && !isEnum(type)) return "closed";
  if (field.packed && (!repeated || isCodec(type) || type === "string" || type === "bytes")) return "packed";
  if (field.default !== undefined && (isCodec(type) || !(hasPresence(field) || field.oneof))) return "default";
  return undefined;
}

function checkField(path: string, field: Field): void {
  const { number, type } = field;
  if (!Number.isInteger(number) || number < 1 || number > MAX_FIELD_NUMBER) {
    refuseValue(path, `a field number from 1 to ${MAX_FIELD_NUMBER}`, number);
  }
  checkSettings(path, field);
  checkType(path, field);
  const misplaced = misplacedSetting(field);
  if (misplaced) refuseValue(path, "only the settings that this kind of field can use", misplaced);
  if (field.default !== undefined && !rulesOf(type).fits(rulesOf(type).normalize(field.default))) {
    refuseValue(path, `a default of type ${rulesOf(type).name}`, field.default);
  }
}

/** Throws `EncodeError`, naming the row. */
export function checkTable(typeName: string, fields: readonly Field[]): void {
  const numbers = new Set<number>();
  const names = new Set<string>();
  const plainNames = new Set(fields.filter(({ oneof }) => !oneof).map(({ name }) => name));
  for (const field of fields) {
    const path = `${typeName}.${field.name}`;
    checkField(path, field);
    if (numbers.has(field.number)) refuseValue(path, "a number that no other field has", field.number);
    if (names.has(field.name)) refuseValue(path, "a name that no other field has", field.name);
    numbers.add(field.number);
    names.add(field.name);
    const property = field.oneof ?? field.name;
    if (property === "$unknown" || (field.oneof && plainNames.has(property))) {
      refuseValue(path, "a property that holds nothing else", property);
    }
  }
}
