// A field table as the properties of a message: the form in which `create` and `clone` walk it.
import { isCodec } from "./fields.ts";
import type { Codec, Field, Message, ScalarDescriptor } from "./types.ts";
import { scalarOf } from "./values/scalars.ts";

/** A message as the field tables see it. */
export type Properties = Message & Record<string, unknown>;

/** A field with its types looked up. All slots have one shape, which the rows of a table do not. */
export interface Slot {
  readonly field: Field;
  /** The property that holds the field. The members of a oneof share one. */
  readonly property: string;
  readonly kind: "single" | "list" | "map" | "oneof";
  /** The type of the values, unless they are messages. */
  readonly scalar: ScalarDescriptor | undefined;
  /** The layout of those messages, once `layoutIn` has looked it up. */
  layout: Layout | undefined;
  /** For a oneof, all its members by `case`. */
  readonly members: Map<string, Slot> | undefined;
  /** What the property holds when the field is absent, unless that is a new array or map. */
  readonly empty: unknown;
}

export interface Layout {
  readonly codec: Codec;
  /** One for each property. A oneof is listed as its first member. */
  readonly slots: Slot[];
  readonly byProperty: Map<string, Slot>;
}

const layouts = /* @__PURE__ */ new WeakMap<Codec, Layout>();

function kindOf({ oneof, mapKey, repeated }: Field): Slot["kind"] {
  if (oneof) return "oneof";
  if (mapKey) return "map";
  return repeated ? "list" : "single";
}

function slotOf(field: Field, { byProperty }: Layout): Slot {
  const { type } = field;
  const property = field.oneof ?? field.name;
  const kind = kindOf(field);
  const scalar = isCodec(type) ? undefined : scalarOf(type);
  const members = kind === "oneof" ? (byProperty.get(property)?.members ?? new Map()) : undefined;
  let empty: unknown;
  if (kind === "list") empty = scalar?.emptyList;
  if (kind === "single" && !field.optional) empty = scalar?.empty;
  return { field, property, kind, scalar, layout: undefined, members, empty };
}

export function layoutOf(codec: Codec): Layout {
  let layout = layouts.get(codec);
  if (layout) return layout;
  layout = { codec, slots: [], byProperty: new Map() };
  for (const field of codec.fields) {
    const slot = slotOf(field, layout);
    slot.members?.set(field.name, slot);
    if (layout.byProperty.has(slot.property)) continue;
    layout.slots.push(slot);
    layout.byProperty.set(slot.property, slot);
  }
  layouts.set(codec, layout);
  return layout;
}

/** The layout of the messages that a slot holds. */
export function layoutIn(slot: Slot): Layout {
  slot.layout ??= layoutOf(slot.field.type as Codec);
  return slot.layout;
}

/** What a property holds when its field is absent. */
export function emptyValue({ kind, empty }: Slot): unknown {
  if (kind === "map") return new Map();
  return kind === "list" ? (empty ?? []) : empty;
}

export function emptyMessage<T extends Message>(codec: Codec<T>): T & Properties {
  const message: Properties = {};
  for (const slot of layoutOf(codec).slots) message[slot.property] = emptyValue(slot);
  return message as T & Properties;
}
