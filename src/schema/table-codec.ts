// A codec that goes by a field table. It calls what a hand-written one would, so the two agree on every input.

import { defineMessage, type FieldRow, type MessageDefinition } from "../wire/define.ts";
import { emptyOf, type Layout, layoutOf, type Properties, propertyOf, type Slot } from "../wire/layout.ts";
import type { Reader } from "../wire/reader.ts";
import type { Codec, Field, JsonForm, Oneof } from "../wire/types.ts";
import { refuseCase, type Writer } from "../wire/writer.ts";
import { checkTable } from "./check-table.ts";
import { type FieldCodec, fieldCodec } from "./field-codecs.ts";

export type ReadField = (r: Reader, message: Properties, tag: number) => void;

/** Tags below this are looked up in an array. */
const LOW_TAGS = 1024;

/** A table's readers by tag, and its writers in order. */
export interface Plan {
  readonly layout: Layout;
  readonly lowTags: (ReadField | undefined)[];
  readonly highTags: Map<number, ReadField>;
  readonly writers: { slot: Slot; codec: FieldCodec }[];
  /** Each oneof's first member, and the names of all its members, by property. */
  readonly oneofs: Map<string, { slot: Slot; cases: Set<unknown> }>;
}

export function tagOf(number: number, wireType: number): number {
  return (number << 3) | wireType;
}

function planOf(codec: Codec): Plan {
  const layout = layoutOf(codec);
  const plan: Plan = { layout, lowTags: [], highTags: new Map(), writers: [], oneofs: new Map() };
  for (const slot of layout.slots) {
    const { field } = slot;
    const each = fieldCodec(field);
    plan.writers.push({ slot, codec: each });
    if (field.oneof) {
      if (!plan.oneofs.has(field.oneof)) plan.oneofs.set(field.oneof, { slot, cases: new Set() });
      plan.oneofs.get(field.oneof)?.cases.add(field.name);
    }
    for (const wireType of each.wireTypes) setReader(plan, tagOf(field.number, wireType), each.read);
  }
  return plan;
}

export function setReader({ lowTags, highTags }: Plan, tag: number, read: ReadField): void {
  if (tag < 0 || tag >= LOW_TAGS) {
    highTags.set(tag, read);
    return;
  }
  while (lowTags.length <= tag) lowTags.push(undefined);
  lowTags[tag] = read;
}

function keepUnknownField(r: Reader, message: Properties): void {
  r.unknown(message);
}

export function readerOf({ lowTags, highTags }: Plan, tag: number): ReadField | undefined {
  return tag >= 0 && tag < lowTags.length ? lowTags[tag] : highTags.get(tag);
}

export function readFields(plan: Plan, r: Reader, message: Properties, readOther: ReadField): Properties {
  for (const outer = r.enter(); r.more(outer); ) {
    const tag = r.tag();
    const read = readerOf(plan, tag);
    if (read) read(r, message, tag);
    else readOther(r, message, tag);
  }
  return message;
}

/** Writes the known fields, in the order of their numbers. */
export function writeKnownFields({ writers, oneofs }: Plan, w: Writer, message: Properties): void {
  for (const { slot, cases } of oneofs.values()) {
    const oneof = propertyOf(message, slot) as Oneof | null | undefined;
    if (oneof !== undefined && !cases.has(oneof?.case)) refuseCase(oneof);
  }
  for (const { slot, codec } of writers) {
    const value = propertyOf(message, slot);
    if (slot.kind !== "oneof") codec.write(w, value);
    else if ((value as Oneof | undefined)?.case === slot.field.name) codec.write(w, (value as Oneof).value);
  }
}

/** How a table-made codec reads and writes. Special kinds of message replace some of the parts. */
export interface Behavior {
  /** Changes the plan before its first use. */
  amend?(plan: Plan): void;
  read(plan: Plan, r: Reader, message: Properties | undefined): Properties;
  write(plan: Plan, w: Writer, message: Properties): void;
}

export const ORDINARY: Behavior = {
  read(plan, r, message = emptyOf(plan.layout)) {
    return readFields(plan, r, message, keepUnknownField);
  },
  write(plan, w, message) {
    writeKnownFields(plan, w, message);
    w.unknown(message.$unknown);
  },
};

function rowsOf(fields: readonly Field[]): Record<string, FieldRow> {
  const sorted = [...fields].sort((a, b) => a.number - b.number);
  return Object.fromEntries(sorted.map(({ number, name, type, ...more }) => [name, [number, type, more]]));
}

/** Makes a codec from its fields. They are asked for and checked on first use, when all the messages they name exist. */
export function tableCodec(
  { typeName, reservedNames, json }: Pick<MessageDefinition<never>, "typeName" | "reservedNames" | "json">,
  getFields: () => readonly Field[],
  behavior = ORDINARY,
): Codec {
  let plan: Plan | undefined;

  function fields(): Record<string, FieldRow> {
    const list = getFields();
    checkTable(typeName, list);
    return rowsOf(list);
  }

  function makePlan(): Plan {
    plan = planOf(codec);
    behavior.amend?.(plan);
    return plan;
  }

  const codec = defineMessage<Properties>({
    typeName,
    reservedNames,
    json: json as JsonForm<Properties> | undefined,
    fields,
    read: (r, message) => behavior.read(plan ?? makePlan(), r, message),
    write: (w, message) => behavior.write(plan ?? makePlan(), w, message),
  }) as Codec;
  return codec;
}
