import { createMessage } from "./create.ts";
import { readWhole } from "./decode.ts";
import { writeChecked, writeMessage } from "./encode.ts";
import { snakeCase } from "./fields.ts";
import { Reader } from "./reader.ts";
import type {
  Codec,
  DecodeOptions,
  DepthOptions,
  EncodeOptions,
  Field,
  FieldType,
  JsonForm,
  Message,
  Oneof,
  OneofIn,
  Serializer,
} from "./types.ts";
import type { Writer } from "./writer.ts";

type NamesOf<Key, Value> = [Value] extends [Oneof & OneofIn<Value>] ? Value["case"] : Key;
type FieldName<T> = { [K in keyof T]-?: NamesOf<K, NonNullable<T[K]>> }[keyof T] & string;

/** A field as a definition lists it. */
export type FieldRow = [number: number, type: FieldType, more?: Partial<Omit<Field, "number" | "name" | "type">>];

/** Marks a row as that of a list. */
export const REPEATED = { repeated: true } as const;

/** Marks a row as that of a scalar that is `undefined` when absent. */
export const OPTIONAL = { optional: true } as const;

/** Marks a row as that of a field that a message must have. */
export const REQUIRED = { required: true } as const;

/** What `defineMessage` takes. */
export interface MessageDefinition<T> extends Serializer<T> {
  typeName: string;
  /** The fields, in the order of their numbers. It is a function so that messages can name one another. */
  fields: () => Record<FieldName<Omit<T, "$unknown">>, FieldRow>;
  /** Names of removed fields, which text format skips. */
  reservedNames?: string[];
  json?: JsonForm<T>;
  /** @internal */
  reportsRequired?: boolean;
}

/** The `.proto` name of a row that states none. */
export function protoNameOf(name: string): string {
  return name.startsWith("[") ? name : snakeCase(name);
}

export function fieldsOf(rows: Record<string, FieldRow>): Field[] {
  return Object.entries(rows).map(([name, [number, type, more]]) => ({
    number,
    name,
    protoName: protoNameOf(name),
    type,
    ...more,
  }));
}

function getFields(this: { rows: () => Record<string, FieldRow>; table?: Field[] }): Field[] {
  this.table ??= fieldsOf(this.rows());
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
    rows: definition.fields,
    table: undefined,
    reportsRequired: definition.reportsRequired,
    holdsRequired: undefined,
    read: definition.read,
    writeFields: definition.write,
    write: (w: Writer, message: T): void => writeChecked(w, codec, message),
    create: (init?: T, options?: DepthOptions): Message => createMessage(codec, init, options),
    decode: (bytes: Uint8Array, options?: DecodeOptions): T => readWhole(codec, new Reader(bytes, options)),
    encode: (message: T, options?: EncodeOptions): Uint8Array => writeMessage(codec, message, options).finish(),
  } as unknown as Codec<T>;
  return Object.defineProperty(codec, "fields", { get: getFields });
}
