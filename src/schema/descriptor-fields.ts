// Turns a message's descriptor into the field table that a hand-written codec would have.
import { unescapeBytes } from "../reflect/text/escapes.ts";
import { encodeUtf8 } from "../wire/bytes.ts";
import { refuseValue } from "../wire/errors.ts";
import { isCodec } from "../wire/fields.ts";
import { rulesOf } from "../wire/rules.ts";
import type { Enum, Field, FieldType, MapKeyType } from "../wire/types.ts";
import type { Declared } from "./declarations.ts";
import {
  type DescriptorProto,
  type FieldDescriptorProto,
  FieldDescriptorProto_Label,
  FieldDescriptorProto_Type,
} from "./descriptors/index.ts";
import { within } from "./features.ts";

/** What a field's type name leads to. A map's entry is no type of its own. */
export type Referent = { type: FieldType; closed?: boolean } | { entry: Declared<DescriptorProto> };
/** Finds the type that the field of this full name refers to. */
export type Resolve = (reference: string, fieldName: string) => Referent;

type DeclaredField = Declared<FieldDescriptorProto>;
type Settings = Omit<Field, "number" | "name" | "protoName">;

/** As protoc makes a field's JSON name. */
function camelCase(name: string): string {
  return name.replace(/_+(.?)/g, (_, letter: string) => letter.toUpperCase());
}

function referentOf({ descriptor, fullName }: DeclaredField, resolve: Resolve): Referent {
  if (descriptor.typeName) return resolve(descriptor.typeName, fullName);
  const [name = ""] = Object.entries(FieldDescriptorProto_Type).find(([, number]) => number === descriptor.type) ?? [];
  return { type: name.slice("TYPE_".length).toLowerCase() as FieldType };
}

function parseDefault(type: FieldType, text: string): unknown {
  if (typeof type !== "string") return Object.hasOwn(type, text) ? (type as Enum)[text] : text;
  if (type === "string") return text;
  if (type === "bytes") return unescapeBytes(encodeUtf8(text));
  if (type === "bool") return text === "true";
  if (typeof rulesOf(type).empty === "bigint") return /^-?\d{1,20}$/.test(text) ? BigInt(text) : text;
  const number = Number(text.replace(/^(-?)inf$/, "$1Infinity"));
  // A decimal default past the largest float stands for infinity.
  return type === "float" ? Math.fround(number) : number;
}

function mapSettings({ descriptor, fullName, features }: Declared<DescriptorProto>, resolve: Resolve): Settings {
  const [key, value] = [1, 2].map((number) => {
    const field = descriptor.field.find((each) => each.number === number);
    const referent =
      field && referentOf({ descriptor: field, fullName: `${fullName}.${field.name}`, features }, resolve);
    return referent && "type" in referent ? referent : refuseValue(fullName, "a map entry's key and value", undefined);
  });
  return { ...value, mapKey: key.type as MapKeyType };
}

function settingsOf(field: DeclaredField, oneof: string | undefined, resolve: Resolve): Settings {
  const { descriptor, features } = field;
  const referent = referentOf(field, resolve);
  if ("entry" in referent) return mapSettings(referent.entry, resolve);
  const { type } = referent;
  const isMessage = isCodec(type);
  const isGroup = isMessage && (descriptor.type === FieldDescriptorProto_Type.TYPE_GROUP || features.isDelimited);
  const value = { ...referent, ...(isGroup && { group: true }) };
  if (descriptor.label === FieldDescriptorProto_Label.LABEL_REPEATED) {
    const isPackable = !isMessage && type !== "string" && type !== "bytes";
    const isUnpacked = isPackable && !(descriptor.options?.packed ?? features.isPacked);
    return { ...value, repeated: true, ...(isUnpacked && { packed: false }) };
  }
  const { defaultValue, oneofIndex, extendee } = descriptor;
  const single = { ...value, ...(defaultValue !== undefined && { default: parseDefault(type, defaultValue) }) };
  if (oneof) return { ...single, oneof };
  const isRequired = descriptor.label === FieldDescriptorProto_Label.LABEL_REQUIRED || features.presence === "required";
  if (isRequired) return { ...single, required: true };
  const hasPresence = features.presence === "explicit" || oneofIndex !== undefined || extendee !== undefined;
  return hasPresence && !isMessage ? { ...single, optional: true } : single;
}

/** proto2 allows two names with one camel case, such as `a_b` and `aB`. One then keeps its own spelling. */
function takeName(taken: Set<string>, protoName: string): string {
  const camel = camelCase(protoName);
  const name = camel === "" || /^\d/.test(camel) || taken.has(camel) ? protoName : camel;
  taken.add(name);
  return name;
}

/** proto2 allows two fields with one JSON name, which would lose a value. One keeps it, and the others take their own. */
function jsonNamesOf(descriptors: FieldDescriptorProto[]): string[] {
  const wanted = descriptors.map(({ name = "", jsonName }) => jsonName ?? camelCase(name));
  const owners = new Map<string, number>();
  for (const [index, name] of wanted.entries()) {
    if (!owners.has(name) || descriptors[index].name === name) owners.set(name, index);
  }
  return descriptors.map(({ name = "", number }, index) => {
    if (owners.get(wanted[index]) === index) return wanted[index];
    return owners.has(name) ? `${name}_${number}` : name;
  });
}

export function fieldsOfMessage(message: Declared<DescriptorProto>, resolve: Resolve): Field[] {
  const { field: descriptors, oneofDecl } = message.descriptor;
  const taken = new Set([...descriptors, ...oneofDecl].map(({ name = "" }) => name));
  const names = descriptors.map(({ name = "" }) => takeName(taken, name));
  const memberCounts = oneofDecl.map(() => 0);
  for (const { oneofIndex } of descriptors) if (oneofIndex !== undefined) memberCounts[oneofIndex]++;
  // A oneof of one member is a plain optional field.
  const oneofs = oneofDecl.map(({ name = "" }, index) => (memberCounts[index] > 1 ? takeName(taken, name) : undefined));
  const jsonNames = jsonNamesOf(descriptors);
  return descriptors.map((descriptor, index) => {
    const { name: protoName = "", number = 0, oneofIndex = -1, options } = descriptor;
    const features = within(within(message.features, oneofDecl[oneofIndex]?.options), options);
    const field = { descriptor, features, fullName: `${message.fullName}.${protoName}` };
    const name = names[index];
    const jsonName = jsonNames[index];
    return {
      number,
      name,
      protoName,
      ...(jsonName !== name && { jsonName }),
      ...settingsOf(field, oneofs[oneofIndex], resolve),
    };
  });
}

export function fieldOfExtension(extension: DeclaredField, resolve: Resolve): Field {
  const name = `[${extension.fullName}]`;
  return {
    number: extension.descriptor.number ?? 0,
    name,
    protoName: name,
    ...settingsOf(extension, undefined, resolve),
  };
}
