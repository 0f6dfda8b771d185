// Builds a whole message from a deep partial, by its field table.
import { maxDepthOf } from "./depth.ts";
import { scalarOf } from "./descriptors.ts";
import { atRoot, under } from "./error-path.ts";
import { EncodeError, refuseValue, show, tooDeep } from "./errors.ts";
import { isListed, LISTED_NUMBER } from "./fields.ts";
import { classOf, isList, isMap, isPlainObject } from "./kinds.ts";
import { emptyOf, type Layout, layoutIn, type Properties, propertyOf, type Slot } from "./layout.ts";
import type { DepthOptions, Enum, MapKeyType, NumberList, NumberListClass, Oneof, ScalarDescriptor } from "./types.ts";
import { checkedUnknown, refuseCase } from "./writer.ts";

/** Reads a key that a property name has turned into text, as the type of `empty`. Other text is returned as it is. */
export function keyFromText(empty: unknown, text: string): unknown {
  if (typeof empty === "boolean" && (text === "true" || text === "false")) return text === "true";
  if (typeof empty === "number" && /^-?\d{1,10}$/.test(text)) return Number(text);
  return typeof empty === "bigint" && /^-?\d{1,20}$/.test(text) ? BigInt(text) : text;
}

function buildScalar(type: ScalarDescriptor, given: unknown): unknown {
  const value = type.normalize(given);
  return type.fits(value) ? value : refuseValue("", type.name, given);
}

function checkDepth(depth: number, maxDepth: number): void {
  if (depth > maxDepth) throw new EncodeError("TOO_DEEP", tooDeep(maxDepth));
}

function buildMessage(layout: Layout, init: unknown, depth: number, maxDepth: number): Properties {
  checkDepth(depth, maxDepth);
  const { codec, slots, byProperty } = layout;
  if (!isPlainObject(init)) refuseValue("", `an object with the fields of ${codec.typeName}`, init);
  for (const key in init) {
    if (!byProperty.has(key) && key !== "$unknown") refuseValue("", `a field of ${codec.typeName}`, key);
  }
  const message = emptyOf(layout);
  for (let i = 0; i < slots.length; i++) {
    const slot = slots[i];
    const given = propertyOf(init, slot);
    // Zero is not passed over, since -0 equals it.
    if (given === undefined || (given === slot.empty && given !== 0)) continue;
    if (slot.members) message[slot.property] = buildOneof(slot.members, given as Oneof, depth, maxDepth);
    else message[slot.property] = buildField(slot, given, depth, maxDepth);
  }
  const unknown = init.$unknown;
  if (unknown !== undefined && checkedUnknown(unknown).length > 0) message.$unknown = new Uint8Array(unknown as never);
  return message;
}

function buildOneof(members: Map<string, Slot>, given: Oneof | null, depth: number, maxDepth: number): Oneof {
  const member = (given && members.get(given.case)) || refuseCase(given);
  return { case: member.field.name, value: buildField(member, given?.value, depth, maxDepth) };
}

function buildField(slot: Slot, given: unknown, depth: number, maxDepth: number): unknown {
  try {
    if (slot.kind === "list") return buildList(slot, given, depth, maxDepth);
    if (slot.kind === "map") return buildMap(slot, given, depth + 1, maxDepth);
    return buildValue(slot, given, depth, maxDepth);
  } catch (error) {
    throw under(`.${slot.field.name}`, error);
  }
}

function buildValue(slot: Slot, given: unknown, depth: number, maxDepth: number): unknown {
  const { scalar, field } = slot;
  if (!scalar) return buildMessage(layoutIn(slot), given, depth + 1, maxDepth);
  if (field.closed && !isListed(field.type as Enum, given)) refuseValue("", LISTED_NUMBER, given);
  return buildScalar(scalar, given);
}

function buildList(slot: Slot, given: unknown, depth: number, maxDepth: number): unknown {
  const typed = slot.empty as NumberList | undefined;
  if (!isList(given)) refuseValue("", "an array", given);
  const List = (typed?.constructor ?? Array) as NumberListClass;
  // Whatever such an array holds, fits.
  if (typed !== undefined && classOf(given) === classOf(typed)) return new List(given as ArrayLike<never>);
  const list = new List(given.length);
  let index = 0;
  try {
    for (; index < list.length; index++) list[index] = buildValue(slot, given[index], depth, maxDepth) as never;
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

function buildMap(slot: Slot, given: unknown, depth: number, maxDepth: number): Map<unknown, unknown> {
  const keyType = scalarOf(slot.field.mapKey as MapKeyType);
  const map = new Map();
  for (const entry of entriesOf(given, keyType)) {
    try {
      checkDepth(depth, maxDepth);
      map.set(buildScalar(keyType, entry[0]), buildValue(slot, entry[1], depth, maxDepth));
    } catch (error) {
      throw under(`[${show(entry[0])}]`, error);
    }
  }
  return map;
}

export function createMessage(layout: Layout, init: unknown = {}, options?: DepthOptions): Properties {
  const maxDepth = maxDepthOf(options);
  try {
    return buildMessage(layout, init, 0, maxDepth);
  } catch (error) {
    throw atRoot(layout.codec, error);
  }
}
