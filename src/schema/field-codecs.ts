// For one row of a field table: the lines that a hand-written serializer would have in `read` and in `write`.
import { ALWAYS, LEN, START_GROUP } from "../wire/constants.ts";
import { scalarOf } from "../wire/descriptors.ts";
import { hasPresence, isCodec } from "../wire/fields.ts";
import type { Properties } from "../wire/layout.ts";
import { member, push } from "../wire/lists.ts";
import type { Reader } from "../wire/reader.ts";
import type { Codec, Enum, Field, Message, Oneof, PackedList, Scalar } from "../wire/types.ts";
import { closedEnum } from "../wire/values/closed-enum.ts";
import { GROUP } from "../wire/values/group.ts";
import { MAP } from "../wire/values/map.ts";
import { STRING_KEY } from "../wire/values/strings.ts";
import type { Writer } from "../wire/writer.ts";
import { PACKED_LISTS, SCALARS } from "./scalars.ts";

export interface FieldCodec {
  /** The wire types under which the field may come. */
  readonly wireTypes: readonly number[];
  read(r: Reader, message: Properties): void;
  /** Writes the value of the field's property or, for a member of a oneof, its `value`. */
  write(w: Writer, value: unknown): void;
}

/** One value of a field, whatever its type. */
interface ValueCodec {
  readonly wireType: number;
  read(r: Reader, earlier?: unknown): unknown;
  write(w: Writer, number: number, value: unknown, always?: boolean): void;
}

/** What `w.repeated` and `MAP` take as the type of a field's values. */
function itemType({ type, closed }: Field): Scalar<unknown> | Codec {
  if (isCodec(type)) return type;
  return closed ? closedEnum(type as Enum) : SCALARS[scalarOf(type).name];
}

function valueCodec(field: Field): ValueCodec {
  const { type, group } = field;
  if (!isCodec(type)) return itemType(field) as Scalar<unknown>;
  if (!group) {
    return {
      wireType: LEN,
      read: (r, earlier) => type.read(r, earlier as Message),
      write: (w, number, value, always) => w.message(number, type, value as Message, always),
    };
  }
  return {
    wireType: START_GROUP,
    read: (r, earlier) => GROUP.read(r, type, earlier as Message),
    write: (w, number, value, always) => GROUP.write(w, number, type, value as Message, always),
  };
}

function singular(field: Field): FieldCodec {
  const { name, number, oneof } = field;
  const type = valueCodec(field);
  const wireTypes = [type.wireType];
  if (oneof) {
    return {
      wireTypes,
      read(r, m) {
        m[oneof] = { case: name, value: type.read(r, member(m[oneof] as Oneof | undefined, name)) };
      },
      write: (w, value) => type.write(w, number, value, ALWAYS),
    };
  }
  const isMessage = isCodec(field.type);
  const isOptional = isMessage || hasPresence(field);
  return {
    wireTypes,
    read(r, m) {
      m[name] = isMessage ? type.read(r, m[name]) : type.read(r);
    },
    write(w, value) {
      if (!isOptional || value !== undefined) type.write(w, number, value, isOptional);
    },
  };
}

function closedSingular(field: Field): FieldCodec {
  const type = closedEnum(field.type as Enum);
  const open = singular(field);
  return {
    ...open,
    read(r, m) {
      if (type.accepts(r, m)) open.read(r, m);
    },
  };
}

/** A list of strings, bytes or messages, with a tag for each. */
function taggedList(field: Field): FieldCodec {
  const { name, number, group } = field;
  const type = valueCodec(field);
  const item = itemType(field);
  return {
    wireTypes: [type.wireType],
    read(r, m) {
      m[name] = push(type.read(r), m[name] as unknown[]);
    },
    write(w, list) {
      if (group) GROUP.writeList(w, number, item as Codec, list as Message[]);
      else w.repeated(number, item, list as Message[]);
    },
  };
}

function packableList(field: Field, list: PackedList<unknown>): FieldCodec {
  const { name, number } = field;
  const item = itemType(field) as Scalar<unknown>;
  const closed = field.closed ? closedEnum(field.type as Enum) : undefined;
  return {
    wireTypes: [LEN, item.wireType],
    read(r, m) {
      m[name] = closed ? closed.readList(r, m[name] as number[], m) : list.read(r, m[name]);
    },
    write(w, values) {
      if (field.packed === false) w.repeated(number, item, values as unknown[]);
      else if (closed) closed.writeList(w, number, values as number[]);
      else list.write(w, number, values);
    },
  };
}

function map(field: Field, keyType: Scalar<unknown>): FieldCodec {
  const { name, number } = field;
  const item = itemType(field) as Scalar<unknown>;
  const closed = field.closed ? closedEnum(field.type as Enum) : undefined;
  return {
    wireTypes: [LEN],
    read(r, m) {
      if (closed) closed.readEntry(r, keyType, m[name] as Map<unknown, number>, m);
      else MAP.read(r, keyType, item, m[name] as Map<unknown, unknown>);
    },
    write: (w, entries) => MAP.write(w, number, keyType, item, entries as Map<unknown, unknown>),
  };
}

export function fieldCodec(field: Field): FieldCodec {
  const { type, mapKey, repeated, closed } = field;
  if (mapKey) return map(field, mapKey === "string" ? STRING_KEY : SCALARS[mapKey]);
  if (!repeated) return closed ? closedSingular(field) : singular(field);
  const list = isCodec(type) ? undefined : PACKED_LISTS[scalarOf(type).name];
  return list ? packableList(field, list) : taggedList(field);
}
