import { refuseValue } from "./errors.ts";
import { closedRules, rulesOf } from "./rules.ts";
import type { Codec, Enum, Field, FieldType, Message, Oneof, ScalarRules } from "./types.ts";

export function isCodec(type: FieldType): type is Codec {
  return typeof (type as Codec).read === "function";
}

export function snakeCase(name: string): string {
  return name.replace(/[A-Z]/g, "_$&").toLowerCase();
}

/** Whether a singular scalar is `undefined` when absent, and so differs from its zero. */
export function hasPresence(field: Field): boolean {
  return field.optional === true || field.required === true;
}

/** These codecs and all that their fields lead to. */
export function reachableFrom(roots: readonly Codec[]): Set<Codec> {
  const found = new Set(roots);
  for (const { fields } of found) for (const { type } of fields) if (isCodec(type)) found.add(type);
  return found;
}

/** Functions take the codec first, which is easy to forget. */
export function checkCodecArgument(codec: Codec): void {
  if (typeof codec?.decode !== "function")
    refuseValue("codec", "a codec, such as Example, as the first argument", codec);
}

/** The value of a oneof if `name` is the member set, so that a message that comes twice is merged. */
export function member<O extends Oneof, Name extends O["case"]>(
  oneof: O | undefined,
  name: Name,
): Extract<O, { case: Name }>["value"] | undefined {
  return oneof?.case === name ? oneof.value : undefined;
}

// The layout is a field table as the properties of a message: the form in which `create` and `clone` walk it.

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
