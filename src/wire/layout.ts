// A field table as the properties of a message: the form in which `create` and `clone` walk it.

import { hasPresence, isCodec } from "./fields.ts";
import { closedRules, rulesOf } from "./rules.ts";
import type { Codec, Enum, Field, Message, ScalarRules } from "./types.ts";

/** A message as the field tables see it. */
export type Properties = Message & Record<string, unknown>;

/** A field with its types looked up. All slots have one shape, which the rows of a table do not. */
export interface Slot {
  readonly field: Field;
  /** The property that holds the field. The members of a oneof share one. */
  readonly property: string;
  readonly kind: "single" | "list" | "map" | "oneof";
  /** The type of the values, unless they are messages. */
  readonly scalar: ScalarRules | undefined;
  /** What the property holds when the field is absent, unless that is a new array or map. */
  readonly empty: unknown;
  /** Whether every object seems to have this property, as with `constructor`. */
  readonly isInherited: boolean;
}

export interface Layout {
  readonly slots: Slot[];
  /** The empty message, but for the properties that need an array or a map of their own. */
  readonly template: Properties;
  readonly collections: Slot[];
}

const layouts = /* @__PURE__ */ new WeakMap<Codec, Layout>();

function kindOf({ oneof, mapKey, repeated }: Field): Slot["kind"] {
  if (oneof) return "oneof";
  if (mapKey) return "map";
  return repeated ? "list" : "single";
}

export function slotOf(field: Field): Slot {
  const { name, type, oneof, closed } = field;
  const property = oneof ?? name;
  const kind = kindOf(field);
  const scalar = isCodec(type) ? undefined : closed ? closedRules(type as Enum) : rulesOf(type);
  let empty: unknown;
  if (kind === "list") empty = scalar?.emptyList;
  if (kind === "single" && !hasPresence(field)) empty = scalar?.empty;
  return { field, property, kind, scalar, empty, isInherited: property in {} };
}

/** Whether each message needs an array or a map of its own for the field. */
export function isCollection({ kind, empty }: Slot): boolean {
  return kind === "map" || (kind === "list" && !empty);
}

export function layoutOf(codec: Codec): Layout {
  let layout = layouts.get(codec);
  if (!layout) {
    const slots = codec.fields.map(slotOf);
    const template = Object.fromEntries(slots.map(({ property, empty }) => [property, empty]));
    const collections = slots.filter(isCollection);
    layout = { slots, template, collections };
    layouts.set(codec, layout);
  }
  return layout;
}

/** A field's value in an object that may lack the property. */
export function propertyOf(source: Properties, { property, isInherited }: Slot): unknown {
  return isInherited && !Object.hasOwn(source, property) ? undefined : source[property];
}

/** A message with every field absent. */
export function emptyOf({ template, collections }: Layout): Properties {
  const message = { ...template };
  for (const { property, kind } of collections) message[property] = kind === "map" ? new Map() : [];
  return message;
}

export function emptyMessage<T extends Message>(codec: Codec<T>): T & Properties {
  return emptyOf(layoutOf(codec)) as T & Properties;
}
