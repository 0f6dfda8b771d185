// Builds a whole message from a deep partial, by its field table.
import { maxDepthOf } from "./depth.ts";
import { atRoot, under } from "./error-path.ts";
import { EncodeError, refuseValue, show, tooDeep } from "./errors.ts";
import { classOf, isList, isMap, isPlainObject } from "./kinds.ts";
import { emptyValue, type Layout, layoutIn, type Properties, type Slot } from "./layout.ts";
import type { DepthOptions, MapKeyType, NumberList, NumberListClass, Oneof, ScalarDescriptor } from "./types.ts";
import { scalarOf } from "./values/scalars.ts";
import { checkedUnknown, refuseCase } from "./writer.ts";

/** Reads a key that a property name has turned into text, as the type of `empty`. Other text is returned as it is. */
export function keyFromText(empty: unknown, text: string): unknown {
  if (typeof empty === "boolean" && (text === "true" || text === "false")) return text === "true";
  if (typeof empty === "number" && /^-?\d{1,10}$/.test(text)) return Number(text);
  return typeof empty === "bigint" && /^-?\d{1,20}$/.test(text) ? BigInt(text) : text;
}

function scalarFrom(type: ScalarDescriptor, given: unknown): unknown {
  const value = type.normalize(given);
  return type.fits(value) ? value : refuseValue("", type.name, given);
}

function checkDepth(depth: number, maxDepth: number): void {
  if (depth > maxDepth) throw new EncodeError("TOO_DEEP", tooDeep(maxDepth));
}

function messageFrom(layout: Layout, init: unknown, depth: number, maxDepth: number): Properties {
  checkDepth(depth, maxDepth);
  const { codec, slots, byProperty } = layout;
  if (!isPlainObject(init)) refuseValue("", `an object with the fields of ${codec.typeName}`, init);
  for (const key in init) {
    if (!byProperty.has(key) && key !== "$unknown") refuseValue("", `a field of ${codec.typeName}`, key);
  }
  const message: Properties = {};
  for (let i = 0; i < slots.length; i++) {
    const slot = slots[i];
    const given = init[slot.property];
    if (given === undefined) message[slot.property] = emptyValue(slot);
    else if (slot.members) message[slot.property] = oneofFrom(slot.members, given as Oneof, depth, maxDepth);
    else message[slot.property] = fieldFrom(slot, given, depth, maxDepth);
  }
  const unknown = init.$unknown;
  if (unknown !== undefined && checkedUnknown(unknown).length > 0) message.$unknown = new Uint8Array(unknown as never);
  return message;
}

function oneofFrom(members: Map<string, Slot>, given: Oneof | null, depth: number, maxDepth: number): Oneof {
  const member = (given && members.get(given.case)) || refuseCase(given);
  return { case: member.field.name, value: fieldFrom(member, given?.value, depth, maxDepth) };
}

function fieldFrom(slot: Slot, given: unknown, depth: number, maxDepth: number): unknown {
  try {
    if (slot.kind === "list") return listFrom(slot, given, depth, maxDepth);
    if (slot.kind === "map") return mapFrom(slot, given, depth + 1, maxDepth);
    return valueFrom(slot, given, depth, maxDepth);
  } catch (error) {
    throw under(`.${slot.field.name}`, error);
  }
}

function valueFrom(slot: Slot, given: unknown, depth: number, maxDepth: number): unknown {
  return slot.scalar ? scalarFrom(slot.scalar, given) : messageFrom(layoutIn(slot), given, depth + 1, maxDepth);
}

function listFrom(slot: Slot, given: unknown, depth: number, maxDepth: number): unknown {
  const typed = slot.empty as NumberList | undefined;
  if (typed !== undefined && given === typed) return typed;
  if (!isList(given)) refuseValue("", "an array", given);
  const List = (typed?.constructor ?? Array) as NumberListClass;
  // Whatever such an array holds, fits.
  if (typed !== undefined && classOf(given) === classOf(typed)) return new List(given as ArrayLike<never>);
  const list = new List(given.length);
  let index = 0;
  try {
    for (; index < list.length; index++) list[index] = valueFrom(slot, given[index], depth, maxDepth) as never;
  } catch (error) {
    throw under(`[${index}]`, error);
  }
  return list;
}

function entriesOf(given: unknown, keyType: ScalarDescriptor): Iterable<[unknown, unknown]> {
  if (isMap(given)) return given;
  if (!isPlainObject(given)) refuseValue("", "a Map or an object", given);
  return Object.keys(given).map((name) => [keyFromText(keyType.empty, name), given[name]]);
}

function mapFrom(slot: Slot, given: unknown, depth: number, maxDepth: number): Map<unknown, unknown> {
  const keyType = scalarOf(slot.field.mapKey as MapKeyType);
  const map = new Map();
  for (const [key, value] of entriesOf(given, keyType)) {
    try {
      checkDepth(depth, maxDepth);
      map.set(scalarFrom(keyType, key), valueFrom(slot, value, depth, maxDepth));
    } catch (error) {
      throw under(`[${show(key)}]`, error);
    }
  }
  return map;
}

export function createMessage(layout: Layout, init: unknown = {}, options?: DepthOptions): Properties {
  const maxDepth = maxDepthOf(options);
  try {
    return messageFrom(layout, init, 0, maxDepth);
  } catch (error) {
    throw atRoot(layout.codec, error);
  }
}
