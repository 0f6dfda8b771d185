import { build, emptyMessage } from "./build.ts";
import { locate } from "./locate.ts";
import { Reader } from "./reader.ts";
import type {
  Codec,
  DecodeOptions,
  EncodeOptions,
  Field,
  FieldType,
  JsonForm,
  Message,
  Oneof,
  Serializer,
} from "./types.ts";
import { Writer } from "./writer.ts";

type FieldName<T> = { [K in keyof T]-?: NonNullable<T[K]> extends Oneof ? NonNullable<T[K]>["case"] : K }[keyof T] &
  string;

/** A field as a definition lists it. */
export type FieldRow<T> = [
  number: number,
  name: FieldName<T>,
  type: FieldType,
  more?: Partial<Omit<Field, "number" | "name" | "type">>,
];

export interface MessageDefinition<T> extends Serializer<T> {
  typeName: string;
  /** The fields, in the order of their numbers. It is a function so that messages can name one another. */
  fields: () => FieldRow<T>[];
  /** Names of removed fields, which text format skips. */
  reservedNames?: string[];
  json?: JsonForm<T>;
}

/** The most that the idle writer may have held, so that one huge message does not keep its memory for good. */
const IDLE_WRITER_BYTES = 0x400000;
let idleWriter: Writer | undefined;

export function snakeCase(name: string): string {
  return name.replace(/[A-Z]/g, "_$&").toLowerCase();
}

/** Decodes into `message`, or into a new one. */
export function decodeInto<T extends Message>(
  codec: Codec<T>,
  bytes: Uint8Array | ArrayBufferLike,
  options: DecodeOptions | undefined,
  message?: T,
): T {
  const reader = new Reader(bytes, options);
  try {
    return codec.read(reader, message);
  } catch (error) {
    throw locate(error, codec, reader);
  }
}

/** Encodes into a writer that the next call will reuse, so take what is needed from it at once. */
export function writeMessage<T extends Message>(codec: Codec<T>, message: T, options?: EncodeOptions): Writer {
  // Taken out while in use, since a serializer or a getter may call `encode` itself.
  const writer = idleWriter ?? new Writer();
  idleWriter = undefined;
  writer.reset(options);
  try {
    if (typeof message !== "object") writer.message(1, codec, message, true);
    codec.write(writer, message);
  } catch (error) {
    // The writer keeps no path. This throws the same fault with one.
    build(codec, message, options, true);
    throw error;
  }
  if (writer.length < IDLE_WRITER_BYTES) idleWriter = writer;
  return writer;
}

/**
 * Makes a codec from a hand-written serializer and its field table.
 * @__NO_SIDE_EFFECTS__
 */
export function defineMessage<T extends Message>(definition: MessageDefinition<T>): Codec<T> {
  let fields: Field[] | undefined;
  const codec = {
    typeName: definition.typeName,
    reservedNames: definition.reservedNames,
    json: definition.json,
    read: definition.read,
    write: definition.write,
    create: (init, options) => (init === undefined ? emptyMessage(codec) : build(codec, init, options, false)),
    decode: (bytes, options) => decodeInto(codec, bytes, options),
    encode: (message, options) => writeMessage(codec, message, options).finish(),
    listFields: () => {
      fields ??= definition.fields().map(([number, name, type, more]) => ({
        number,
        name,
        protoName: snakeCase(name),
        type,
        ...more,
      }));
      return fields;
    },
  } as Codec<T> & { listFields(): Field[] };
  return Object.defineProperty(codec, "fields", { get: getFields, enumerable: true });
}

/** One getter serves every codec: a getter of its own would give each a shape of its own, and slow every call. */
function getFields(this: { listFields(): Field[] }): Field[] {
  return this.listFields();
}
