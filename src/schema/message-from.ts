import { type FieldRow, fieldsOf, type MessageDefinition } from "../wire/define.ts";
import { refuseValue } from "../wire/errors.ts";
import { isPlainObject } from "../wire/kinds.ts";
import type { Codec, Field, JsonForm, Message } from "../wire/types.ts";
import type { MessageOf, Rows } from "./message-of.ts";
import { checkTable } from "./table/check.ts";
import { ORDINARY, tableCodec } from "./table/codec.ts";
import { MESSAGE_SET } from "./table/message-set.ts";

/** What `messageFrom` takes. */
export interface MessageTable<Fields, T = never> {
  /** The full protobuf name, such as `shop.Item`. */
  typeName: string;
  /** The rows, by property. Give a function where a row names this message, or one that is made later. */
  fields: Fields | (() => Fields);
  /** Names of removed fields, which text format skips. */
  reservedNames?: string[];
  /** A JSON form other than an object. */
  json?: JsonForm<T>;
  /** The option `message_set_wire_format`. */
  messageSet?: boolean;
}

const KEYS = ["typeName", "fields", "reservedNames", "json", "messageSet"];

function checkedFields(typeName: string, rows: unknown): Field[] {
  if (!isPlainObject(rows)) refuseValue(typeName, 'rows by name in fields, such as { id: [1, "int32"] }', rows);
  for (const [name, row] of Object.entries(rows)) {
    const isRow = Array.isArray(row) && row.length <= 3 && (row[2] === undefined || isPlainObject(row[2]));
    if (!isRow) refuseValue(`${typeName}.${name}`, 'a row such as [1, "int32"] or [1, "int32", REPEATED]', row);
  }
  return fieldsOf(rows as Record<string, FieldRow>);
}

/**
 * Makes a codec from a field table alone. The type of its messages follows from the rows. For a message that holds
 * itself, write an interface and pass it: `messageFrom<Tree>(...)`. Throws `EncodeError` for a table that is wrong.
 */
export function messageFrom<const Fields extends Rows>(
  table: MessageTable<Fields, MessageOf<Fields>>,
): Codec<MessageOf<Fields>>;
export function messageFrom<T extends Message>(
  table: MessageTable<Rows & ReturnType<MessageDefinition<T>["fields"]>, T>,
): Codec<T>;
export function messageFrom(given: unknown): unknown {
  if (!isPlainObject(given)) refuseValue("table", "an object with typeName and fields", given);
  const table = given as unknown as MessageTable<unknown>;
  const stray = Object.keys(table).find((key) => !KEYS.includes(key));
  if (stray) refuseValue("table", `one of the keys ${KEYS.join(", ")}`, stray);
  if (typeof table.typeName !== "string" || !table.typeName)
    refuseValue("table.typeName", "a name such as shop.Item", table.typeName);
  const { typeName, fields } = table;
  const getFields = (): Field[] => checkedFields(typeName, typeof fields === "function" ? fields() : fields);
  const codec = tableCodec(table, getFields, table.messageSet ? MESSAGE_SET : ORDINARY);
  // Rows that are there already can be checked at once.
  if (typeof fields !== "function") checkTable(typeName, codec.fields);
  return codec;
}
