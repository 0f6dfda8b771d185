import type { Reader } from "./reader.ts";
import type { Writer } from "./writer.ts";

/** `Uint8Array<ArrayBuffer>`, spelled so that TypeScript before 5.7 takes it too. */
export type OwnedBytes = ReturnType<Uint8Array["slice"]>;

/** What every message has besides its fields. */
export interface Message {
  /** Fields that this schema does not list, as they stood on the wire. */
  $unknown?: Uint8Array;
}

export type MapKeyType = "string" | "bool" | `${"int" | "uint" | "sint" | "fixed" | "sfixed"}${32 | 64}`;
export type ScalarType = MapKeyType | "double" | "float" | "enum" | "bytes";
export type NumberList = Float32Array | Float64Array | Int32Array | Uint32Array | BigInt64Array | BigUint64Array;

export interface NumberListClass {
  new (length: number): NumberList;
  new (values: ArrayLike<never>): NumberList;
  new (buffer: ArrayBufferLike, byteOffset?: number, length?: number): NumberList;
  readonly BYTES_PER_ELEMENT: number;
}

/** How a number's two words stand on the wire. */
export interface Encoding {
  readonly isFixed: boolean;
  /** Writes one value, and returns the position after it. A 32-bit value has no `high` word. */
  put(writer: Writer, pos: number, low: number, high: number | undefined): number;
  /** Turns the words that were read into those of the values, where they differ. */
  restore?(words: Int32Array, first: number, end: number, stride: number): void;
}

/** How the values of a typed array stand on the wire. */
export interface ListFormat {
  readonly List: NumberListClass;
  readonly empty: NumberList;
  /** The 32-bit words that one value takes in the array. */
  readonly words: number;
  readonly hasBigInts: boolean;
  /** The scratch words, as a list of this class. */
  readonly scratch: NumberList;
  readonly encoding: Encoding;
  /** Writes a typed array of this format with a tag for each value. It returns false for any other list. */
  writeUnpacked(writer: Writer, tag: number, list: unknown): boolean;
}

/** Which values a scalar type has. */
export interface ScalarRules<T = unknown> {
  /** The type's name in a `.proto` file. */
  readonly name: ScalarType;
  /** The default value. */
  readonly empty: T;
  /** For a type whose lists are typed arrays, the empty one. */
  readonly emptyList: NumberList | undefined;
  /** Whether a field can hold the value as it is. */
  fits(value: unknown): value is T;
  /** The value as decoding would give it, in memory of its own. One that does not fit comes back unchanged. */
  normalize(value: unknown): unknown;
}

/** Reads and writes one of protobuf's scalar types, such as `INT32`. */
export interface Scalar<T = unknown> extends ScalarRules<T> {
  readonly wireType: number;
  /** @internal For a type whose lists are typed arrays. */
  readonly list: ListFormat | undefined;
  /** Reads the value of the tag just read. */
  read(reader: Reader): T;
  /** Writes a field. It leaves out the default value, unless given `ALWAYS`. */
  write(writer: Writer, number: number, value: T, always?: boolean): void;
}

/** Reads and writes a repeated field of numbers, bools or enums. */
export interface PackedList<List> {
  /** Reads a packed run, or one unpacked value, onto a list. Returns the list to store back. */
  read(reader: Reader, list: List): List;
  /** Writes the list as one run. */
  write(writer: Writer, number: number, list: List): void;
}

/** An enum's numbers by name. */
export type Enum = Readonly<Record<string, number>>;

/** The value of a oneof: which member is set, and to what. */
export interface Oneof {
  case: string;
  value: unknown;
}

/** What `T` extends only if it is a oneof's value, and not a message with the fields `case` and `value`. */
export type OneofIn<T> = "$unknown" extends keyof T ? never : Oneof;

/** The type of a field: a scalar's name, an enum or a codec. */
export type FieldType = Exclude<ScalarType, "enum"> | Enum | Codec;

/** One row of a message's field table. */
export interface Field {
  readonly number: number;
  /** The property, or for a member of a oneof its `case`. An extension has its full name in brackets: `[shop.note]`. */
  readonly name: string;
  /** The name in the `.proto` file. By default, `name` in snake case. */
  readonly protoName: string;
  /** The name in ProtoJSON, where that is not `name`. */
  readonly jsonName?: string;
  /** For a map, the type of its values. */
  readonly type: FieldType;
  readonly repeated?: boolean;
  /** A scalar that is `undefined` when absent. */
  readonly optional?: boolean;
  /** The property that holds the oneof of which this field is a member. */
  readonly oneof?: string;
  /** Makes the field a map with keys of this type. */
  readonly mapKey?: MapKeyType;
  /** Like `optional`, but decoding, parsing and encoding refuse a message that lacks the field. */
  readonly required?: boolean;
  /** What `withDefaults` puts in the place of an absent scalar. */
  readonly default?: unknown;
  /** Whether a list of numbers, bools or enums is written as one run. Reading takes both forms. */
  readonly packed?: boolean;
  /** A message that stands between a start tag and an end tag, not behind its length. */
  readonly group?: boolean;
  /** An enum that holds only the numbers that it lists. Others are read as unknown fields. */
  readonly closed?: boolean;
}

/** The option of everything that walks a message. */
export interface DepthOptions {
  /** How many levels of messages may lie below the outermost. A map entry is a level. Default 100. */
  maxDepth?: number;
}

export interface PartialOptions {
  /** Take a message that lacks a `required` field. */
  allowPartial?: boolean;
}

/** The options of `decode`. */
export interface DecodeOptions extends DepthOptions, PartialOptions {
  /** Drop fields that the schema does not list, in place of keeping them in `$unknown`. */
  discardUnknown?: boolean;
}

/** The options of `encode`. */
export interface EncodeOptions extends DepthOptions, PartialOptions {
  /** Sort map keys: numbers by value, strings by their UTF-8 bytes. */
  deterministic?: boolean;
}

type InitKey<K> = K extends string | number ? K : string;

type InitValue<T> = T extends bigint
  ? bigint | number
  : T extends string | number | boolean | undefined | Uint8Array
    ? T
    : T extends BigInt64Array | BigUint64Array
      ? T | readonly (bigint | number)[]
      : T extends NumberList
        ? T | readonly number[]
        : T extends readonly (infer Item)[]
          ? readonly InitValue<Item>[]
          : T extends Map<infer Key, infer Value>
            ? ReadonlyMap<InitValue<Key>, InitValue<Value>> | { readonly [K in InitKey<Key>]: InitValue<Value> }
            : T extends Oneof & OneofIn<T>
              ? { case: T["case"]; value: InitValue<T["value"]> }
              : Init<T>;

/** Every object has these, so an `Init` that leaves out a field of such a name seems to give a function. */
// biome-ignore lint/complexity/noBannedTypes: its members are what is meant
type Inherited<K> = K extends keyof Object ? Object[K] : never;

/** A deep partial of a message, with plain arrays for typed ones, safe integers for `bigint` and objects for maps. */
export type Init<T> = { [K in keyof T]?: InitValue<T[K]> | Inherited<K> | undefined };

/** What `JSON.parse` can give. */
export type JsonValue = null | boolean | number | string | JsonValue[] | { [key: string]: JsonValue };

/** What a `JsonForm` may ask of the conversion that called it. Both directions offer `fail`. */
export interface JsonContext<From, To> {
  /** Converts the value of one of this message's fields in the ordinary way. */
  field(name: string, value: From): To;
  /** Refuses the value, naming what would have been accepted. */
  fail(expected: string): never;
}

/** Replaces a message's ProtoJSON object with another value, as the well-known types do. */
export interface JsonForm<T> {
  /** JSON `null` is a value of this type. For all others it means an absent field. */
  takesNull?: boolean;
  toJson(message: T, context: JsonContext<unknown, JsonValue>): JsonValue;
  fromJson(json: JsonValue, context: JsonContext<JsonValue, unknown>): T;
}

/** The hand-written part of a codec. */
export interface Serializer<T> {
  /** Reads the message at the reader's position, merging it into `message` if one is given. */
  read(reader: Reader, message?: T): T;
  /** Writes the message's fields in the order of their numbers, then its unknown fields. */
  write(writer: Writer, message: T): void;
}

/** Makes, reads and writes one message type. */
export interface Codec<T extends Message = Message> extends Serializer<T> {
  /** The full protobuf name, such as `tensorflow.QueueRunnerDef`. */
  readonly typeName: string;
  /** The fields, in the order of their numbers. */
  readonly fields: readonly Field[];
  /** Names of removed fields, which text format skips. */
  readonly reservedNames?: readonly string[];
  readonly json?: JsonForm<T>;
  /** @internal `write` as it was defined, without the work that only an outermost message needs. */
  writeFields(writer: Writer, message: T): void;
  /** @internal Whether the serializer sets `mayBePartial` on a reader or writer when a required field may be missing. */
  readonly reportsRequired: boolean | undefined;
  /** @internal Whether this message or one inside it has a required field, once that is known. */
  holdsRequired: boolean | undefined;
  /** Builds a whole message from a copy of some of its fields. Throws `EncodeError` for a value that does not fit. */
  create(init?: Init<T>, options?: DepthOptions): T;
  /** Throws `DecodeError` for bad input. The result's `bytes` fields are views of the input. */
  decode(bytes: Uint8Array | ArrayBufferLike, options?: DecodeOptions): T;
  /** Returns an array that owns exactly its buffer. Throws `EncodeError` for a value that does not fit. */
  encode(message: T, options?: EncodeOptions): OwnedBytes;
}
