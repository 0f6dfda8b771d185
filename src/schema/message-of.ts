// The type of a message, worked out from the rows of its table.
import type { FieldRow } from "../wire/define.ts";
import type { Codec, Message } from "../wire/types.ts";

/** The rows of a field table, by property. */
export type Rows = Record<string, Readonly<FieldRow>>;

type ValueOf<Type> = Type extends { decode(bytes: never): infer T }
  ? T
  : Type extends "string"
    ? string
    : Type extends "bytes"
      ? Uint8Array
      : Type extends "bool"
        ? boolean
        : Type extends `${string}64`
          ? bigint
          : number;

interface TypedLists {
  float: Float32Array;
  double: Float64Array;
  int32: Int32Array;
  sint32: Int32Array;
  sfixed32: Int32Array;
  uint32: Uint32Array;
  fixed32: Uint32Array;
  int64: BigInt64Array;
  sint64: BigInt64Array;
  sfixed64: BigInt64Array;
  uint64: BigUint64Array;
  fixed64: BigUint64Array;
}

type PropertyOf<Type, More> = More extends { mapKey: infer Key }
  ? Map<ValueOf<Key>, ValueOf<Type>>
  : More extends { repeated: true }
    ? Type extends keyof TypedLists
      ? TypedLists[Type]
      : ValueOf<Type>[]
    : More extends { optional: true } | { required: true }
      ? ValueOf<Type> | undefined
      : Type extends Pick<Codec, "typeName">
        ? ValueOf<Type> | undefined
        : ValueOf<Type>;

type OneofName<Row> = Row extends readonly [number, unknown, { oneof: infer Name extends string }] ? Name : never;

type Members<Fields extends Rows, Name> = {
  [Case in keyof Fields]: [Name] extends [OneofName<Fields[Case]>]
    ? { case: Case; value: ValueOf<Fields[Case][1]> }
    : never;
}[keyof Fields];

/** The message that a table of these rows describes. */
export type MessageOf<Fields extends Rows> = Message & {
  -readonly [Name in keyof Fields as [OneofName<Fields[Name]>] extends [never] ? Name : never]: PropertyOf<
    Fields[Name][1],
    Fields[Name][2]
  >;
} & { [Name in OneofName<Fields[keyof Fields]>]: Members<Fields, Name> | undefined };
