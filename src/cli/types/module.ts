// Prints a schema as a TypeScript module of types and field tables. All text from the schema goes through `literal`.

import { schemaOf } from "../../schema/codecs-from.ts";
import type { Declarations } from "../../schema/declarations.ts";
import { protoNameOf } from "../../wire/define.ts";
import { hasPresence, isCodec, reachableFrom } from "../../wire/fields.ts";
import { isBytes } from "../../wire/kinds.ts";
import { rulesOf } from "../../wire/rules.ts";
import type { Codec, Enum, Field, FieldType } from "../../wire/types.ts";
import { NullValue } from "../../wkt/struct.ts";
import { wellKnownTypes } from "../../wkt/well-known-types.ts";
import { exportNames } from "./names.ts";

const HEADER = "// Made by `tfwire types` from a descriptor set. Change the schema, and not this file.\n";
const NULL_VALUE = "google.protobuf.NullValue";

/** What the declarations of one module share. */
interface Scope {
  readonly names: ReadonlyMap<FieldType, string>;
  /** A name of JavaScript's, which a type of the schema may hide. */
  global(name: string): string;
  /** A name of tfwire's, likewise. */
  imported(name: string): string;
}

function literal(value: unknown, scope: Scope): string {
  if (typeof value === "string") return JSON.stringify(value);
  if (typeof value === "bigint") return `${value}n`;
  if (isBytes(value)) return `new ${scope.global("Uint8Array")}([${value.join(", ")}])`;
  return Object.is(value, -0) ? "-0" : String(value);
}

function key(name: string, scope: Scope): string {
  // Written in any other way, it would set the prototype.
  if (name === "__proto__") return '["__proto__"]';
  return /^[a-z_]\w*$/i.test(name) ? name : literal(name, scope);
}

function valueType(type: FieldType, scope: Scope): string {
  if (typeof type !== "string") return scope.names.get(type) as string;
  return type === "bytes" ? scope.global("Uint8Array") : typeof rulesOf(type).empty;
}

function propertyType(field: Field, scope: Scope): string {
  const { type, mapKey, repeated } = field;
  const value = valueType(type, scope);
  if (mapKey) return `${scope.global("Map")}<${valueType(mapKey, scope)}, ${value}>`;
  if (!repeated) return isCodec(type) || hasPresence(field) ? `${value} | undefined` : value;
  const List = rulesOf(type).emptyList?.constructor;
  return List ? scope.global(List.name) : `${value}[]`;
}

function properties(fields: readonly Field[], scope: Scope): string[] {
  const types = new Map<string, string>();
  for (const field of fields) {
    const { name, oneof, type } = field;
    const member = `\n    | { case: ${literal(name, scope)}; value: ${valueType(type, scope)} }`;
    if (oneof) types.set(oneof, (types.get(oneof) ?? "\n    | undefined") + member);
    else types.set(name, ` ${propertyType(field, scope)}`);
  }
  return Array.from(types, ([property, type]) => `  ${key(property, scope)}:${type};`);
}

function row({ number, name, type, protoName, ...flags }: Field, scope: Scope): string {
  const more = protoName === protoNameOf(name) ? flags : { protoName, ...flags };
  const settings = Object.entries(more).map(([setting, value]) => `${setting}: ${literal(value, scope)}`);
  const typeText = typeof type === "string" ? literal(type, scope) : scope.names.get(type);
  return `    ${key(name, scope)}: [${number}, ${typeText}${settings.length > 0 ? `, { ${settings.join(", ")} }` : ""}],`;
}

function messageLines(codec: Codec, isMessageSet: boolean | undefined, scope: Scope): string[] {
  const name = scope.names.get(codec);
  const reserved = (codec.reservedNames ?? []).map((each) => literal(each, scope));
  const { imported } = scope;
  return [
    `export interface ${name} extends ${imported("Message")} {`,
    ...properties(codec.fields, scope),
    "}",
    "",
    `export const ${name}: ${imported("Codec")}<${name}> = /* @__PURE__ */ ${imported("messageFrom")}<${name}>({`,
    `  typeName: ${literal(codec.typeName, scope)},`,
    ...(reserved.length > 0 ? [`  reservedNames: [${reserved.join(", ")}],`] : []),
    ...(isMessageSet ? ["  messageSet: true,"] : []),
    "  fields: () => ({",
    ...codec.fields.map((field) => row(field, scope)),
    "  }),",
    "});",
  ];
}

function enumLines(values: Enum, scope: Scope): string[] {
  const name = scope.names.get(values);
  const members = Object.entries(values).map(([member, number]) => `  ${key(member, scope)}: ${number},`);
  return [`export const ${name} = {`, ...members, "} as const;", "", `export type ${name} = number;`];
}

/** Throws `EncodeError` if the set lacks a type that one of its messages holds. */
export function moduleOf(declarations: Declarations): string {
  const schema = schemaOf(declarations);
  const types = new Map<string, Codec | Enum>();
  for (const name of declarations.enums.keys()) types.set(name, schema.enum(name));
  for (const codec of reachableFrom(schema.messageNames.map((name) => schema.message(name)))) {
    types.set(codec.typeName, codec);
    if (codec.fields.some(({ type }) => type === NullValue)) types.set(NULL_VALUE, NullValue);
  }
  const byFullName = exportNames([...types.keys()], new Set([...declarations.packages, "google.protobuf"]));
  const taken = new Set(byFullName.values());
  const scope: Scope = {
    names: new Map(Array.from(types, ([fullName, type]) => [type, byFullName.get(fullName) as string])),
    global: (name) => (taken.has(name) ? `globalThis.${name}` : name),
    imported: (name) => (taken.has(name) ? `$${name}` : name),
  };
  const renamed = (name: string, local: string | undefined): string => (local === name ? name : `${name} as ${local}`);

  const wellKnown = new Set<FieldType>([...wellKnownTypes(), NullValue]);
  const borrowed = [...types].filter(([, type]) => wellKnown.has(type)).map(([fullName]) => fullName);
  const own = [...types].filter(([, type]) => !wellKnown.has(type));
  const imports: string[] = [];
  if (own.some(([, type]) => isCodec(type))) {
    const [codec, message, from] = ["Codec", "Message", "messageFrom"].map((name) =>
      renamed(name, scope.imported(name)),
    );
    imports.push(`import { type ${codec}, type ${message}, ${from} } from "tfwire/schema";`);
  }
  if (borrowed.length > 0) {
    const list = borrowed.map((fullName) =>
      renamed(fullName.slice("google.protobuf.".length), byFullName.get(fullName)),
    );
    imports.push(`import { ${list.join(", ")} } from "tfwire/wkt";`, "");
    imports.push(`export { ${borrowed.map((fullName) => byFullName.get(fullName)).join(", ")} };`);
  }
  const blocks = own.map(([fullName, type]) =>
    isCodec(type)
      ? messageLines(type, declarations.messages.get(fullName)?.descriptor.options?.messageSetWireFormat, scope)
      : enumLines(type, scope),
  );
  const body = [imports, ...blocks].filter(({ length }) => length > 0).map((lines) => `\n${lines.join("\n")}\n`);
  return HEADER + (body.join("") || "\nexport {};\n");
}
