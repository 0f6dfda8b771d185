import { DecodeError, EncodeError, refuseValue } from "../wire/errors.ts";
import { reachableFrom } from "../wire/fields.ts";
import { isPlainObject } from "../wire/kinds.ts";
import type { Codec, Enum, Field, Message } from "../wire/types.ts";
import { NullValue } from "../wkt/struct.ts";
import { wellKnownTypes } from "../wkt/well-known-types.ts";
import { candidates, type Declarations, type Declared, declarationsOf } from "./declarations.ts";
import { fieldOfExtension, fieldsOfMessage, type Referent } from "./descriptor-fields.ts";
import { type DescriptorProto, FileDescriptorSet } from "./descriptors/index.ts";
import { select } from "./select.ts";
import { ORDINARY, tableCodec } from "./table/codec.ts";
import { MESSAGE_SET } from "./table/message-set.ts";

/** The types of a descriptor set. Each is made when it is first asked for. */
export interface Schema {
  /** The full names of its messages. */
  readonly messageNames: readonly string[];
  /** The codec for a full name such as `shop.Item`. Throws `EncodeError` if the set lacks it, or a type that it holds. */
  message<T extends Message = Message & Record<string, unknown>>(fullName: string): Codec<T>;
  /** An enum's numbers by name. Throws `EncodeError` if the set lacks it. */
  enum(fullName: string): Enum;
  /** Like `message`, but undefined for a name that the set lacks. The option `types` takes it. */
  readonly codecFor: (fullName: string) => Codec | undefined;
}

const HOW = "what protoc -o or buf build writes";
const FILE_PARTS = ["name", "package", "syntax", "edition", "options", "messageType", "enumType", "extension"];

function decodeSet(input: Uint8Array | ArrayBufferLike | FileDescriptorSet): FileDescriptorSet {
  if (isPlainObject(input)) return FileDescriptorSet.create(input as FileDescriptorSet);
  if (typeof input !== "object") refuseValue("descriptorSet", `the bytes of ${HOW}`, input);
  try {
    // The comments that a set may hold need not be UTF-8, so they are stepped over.
    const paths = FILE_PARTS.map((part) => `file.${part}`);
    return select(FileDescriptorSet, paths).decode(input as Uint8Array) as FileDescriptorSet;
  } catch (error) {
    if (!(error instanceof DecodeError)) throw error;
    throw new DecodeError(error.code, `${error.reason}; a descriptor set is ${HOW}`, error.path, error.offset);
  }
}

function refuseName(path: string, kind: string, name: string, known: Iterable<string>): never {
  const ending = `.${name.slice(name.lastIndexOf(".") + 1).toLowerCase()}`;
  const similar = [...known].filter((each) => `.${each.toLowerCase()}`.endsWith(ending)).slice(0, 5);
  const hint = similar.length > 0 ? `; the set has ${similar.join(", ")}` : "";
  const reason = `expected the descriptor set to hold the ${kind} ${name}, found none (protoc leaves out imported files without --include_imports)`;
  throw new EncodeError("BAD_VALUE", reason + hint, path);
}

function remembered<T>(made: Map<string, T>, name: string, make: () => T): T {
  if (!made.has(name)) made.set(name, make());
  return made.get(name) as T;
}

/**
 * Makes codecs from a `FileDescriptorSet`, as `protoc --include_imports -o` or `buf build -o` writes it.
 * The well-known types are those of `tfwire/wkt`, whether the set holds them or not.
 */
export function codecsFrom(descriptorSet: Uint8Array | ArrayBufferLike | FileDescriptorSet): Schema {
  return schemaOf(readDeclarations(descriptorSet));
}

export function readDeclarations(descriptorSet: Uint8Array | ArrayBufferLike | FileDescriptorSet): Declarations {
  const set = decodeSet(descriptorSet);
  if (set.file.length === 0) throw new DecodeError("BAD_VALUE", `expected ${HOW}, found no files`, "FileDescriptorSet");
  return declarationsOf(set);
}

export function schemaOf({ messages, enums, extensions }: Declarations): Schema {
  const codecs = new Map(wellKnownTypes().map((codec) => [codec.typeName, codec]));
  const enumValues = new Map<string, Enum>([["google.protobuf.NullValue", NullValue]]);
  const complete = new Set<Codec>();

  function makeCodec(message: Declared<DescriptorProto>): Codec {
    const { fullName, descriptor } = message;
    const fields = (): Field[] => [
      ...fieldsOfMessage(message, resolve),
      ...(extensions.get(fullName) ?? []).map((extension) => fieldOfExtension(extension, resolve)),
    ];
    const behavior = descriptor.options?.messageSetWireFormat ? MESSAGE_SET : ORDINARY;
    return tableCodec({ typeName: fullName, reservedNames: descriptor.reservedName }, fields, behavior);
  }

  function findMessage(fullName: string): Codec | undefined {
    const message = messages.get(fullName);
    return message ? remembered(codecs, fullName, () => makeCodec(message)) : codecs.get(fullName);
  }

  function findEnum(fullName: string): Enum | undefined {
    const values = enums.get(fullName)?.descriptor.value;
    if (!values) return enumValues.get(fullName);
    return remembered(enumValues, fullName, () =>
      Object.fromEntries(values.map(({ name, number = 0 }) => [name, number])),
    );
  }

  function resolve(reference: string, fieldName: string): Referent {
    for (const fullName of candidates(reference, fieldName)) {
      const entry = messages.get(fullName);
      if (entry?.descriptor.options?.mapEntry) return { entry };
      const type = findMessage(fullName) ?? findEnum(fullName);
      if (type) return enums.get(fullName)?.features.isClosed ? { type, closed: true } : { type };
    }
    return refuseName(fieldName, "type", withoutDot(reference), []);
  }

  function codecFor(fullName: string): Codec | undefined {
    const codec = findMessage(withoutDot(fullName));
    // Walking the tables finds a missing type now, and not in the middle of a decode.
    if (codec && !complete.has(codec)) for (const each of reachableFrom([codec])) complete.add(each);
    return codec;
  }

  const messageNames = [...messages.values()]
    .filter(({ descriptor }) => !descriptor.options?.mapEntry)
    .map(({ fullName }) => fullName);
  return {
    messageNames,
    message: (fullName) =>
      (codecFor(fullName) ?? refuseName("fullName", "message", fullName, messageNames)) as Codec<never>,
    enum: (fullName) => findEnum(withoutDot(fullName)) ?? refuseName("fullName", "enum", fullName, enums.keys()),
    codecFor,
  };
}

function withoutDot(fullName: string): string {
  if (typeof fullName !== "string") refuseValue("fullName", "a name such as shop.Item", fullName);
  return fullName.replace(/^\./, "");
}
