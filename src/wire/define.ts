import { DecodeError, EncodeError } from "./errors.ts";
import { snakeCase } from "./fields.ts";
import { EMPTY_BYTES } from "./lists.ts";
import { locate } from "./locate.ts";
import { Reader } from "./reader.ts";
import { IDLE_WRITER_BYTES } from "./thresholds.ts";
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
export type FieldRow = [number: number, type: FieldType, more?: Partial<Omit<Field, "number" | "name" | "type">>];

/** Marks a row as that of a list. */
export const REPEATED = { repeated: true } as const;

export interface MessageDefinition<T> extends Serializer<T> {
  typeName: string;
  /** The fields, in the order of their numbers. It is a function so that messages can name one another. */
  fields: () => Record<FieldName<Omit<T, "$unknown">>, FieldRow>;
  /** Names of removed fields, which text format skips. */
  reservedNames?: string[];
  json?: JsonForm<T>;
}

let idleWriter: Writer | undefined;

/** Makes one of our errors again, with its place. A `RangeError` is the engine's limit on the stack or on a size. */
function placed(
  error: unknown,
  Placed: typeof DecodeError | typeof EncodeError,
  path?: string,
  offset?: number,
): unknown {
  if (error instanceof RangeError) return new Placed("TOO_LARGE", error.message, path, offset);
  return error instanceof Placed ? new Placed(error.code as never, error.reason, path, offset) : error;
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
    throw placed(error, DecodeError, locate(codec, reader), reader.start);
  }
}

/** Encodes into a writer that the next call will reuse, so take what is needed from it at once. */
export function writeMessage<T extends Message>(
  codec: Codec<T>,
  message: T,
  options?: EncodeOptions,
  isCreating?: boolean,
): Writer {
  // Taken out while in use, since a serializer or a getter may call `encode` itself.
  const writer = idleWriter ?? new Writer();
  idleWriter = undefined;
  writer.reset(options);
  writer.isCreating = isCreating;
  try {
    writer.fields(codec, message);
  } catch (error) {
    let path: string | undefined;
    try {
      // The output ends in the faulty field, so the decoder can name it.
      while (writer.depth > 0) writer.close();
      codec.decode(writer.view(), options);
    } catch (fault) {
      path = (fault as DecodeError).path;
    }
    throw placed(error, EncodeError, path);
  }
  if (writer.length < IDLE_WRITER_BYTES) idleWriter = writer;
  return writer;
}

function getFields(this: { rows: () => Record<string, FieldRow>; table?: Field[] }): Field[] {
  this.table ??= Object.entries(this.rows()).map(([name, [number, type, more]]) => ({
    number,
    name,
    protoName: snakeCase(name),
    type,
    ...more,
  }));
  return this.table;
}

/**
 * Makes a codec from a hand-written serializer and its field table.
 * @__NO_SIDE_EFFECTS__
 */
export function defineMessage<T extends Message>(definition: MessageDefinition<T>): Codec<T> {
  // Spelled out, as a spread would give each codec a shape of its own, and slow every call.
  const codec = {
    typeName: definition.typeName,
    reservedNames: definition.reservedNames,
    json: definition.json,
    read: definition.read,
    write: definition.write,
    rows: definition.fields,
    table: undefined,
    // The serializer is the one judge of what fits, and decoding its output fills in the rest.
    create: (init?: T, options?: EncodeOptions): T =>
      codec.decode(init === undefined ? EMPTY_BYTES : writeMessage(codec, init, options, true).finish(), options),
    decode: (bytes: Uint8Array, options?: DecodeOptions): T => decodeInto(codec, bytes, options),
    encode: (message: T, options?: EncodeOptions): Uint8Array => writeMessage(codec, message, options).finish(),
  } as unknown as Codec<T>;
  return Object.defineProperty(codec, "fields", { get: getFields });
}
