// Builds a whole message from a deep partial, by its field table.

import { atRoot, checkDepth, maxDepthOf, refuseValue, show, under } from "./errors.ts";
import { emptyOf, layoutOf, type Properties, propertyOf, type Slot } from "./fields.ts";
import { classOf, isList, isMap, isPlainObject } from "./kinds.ts";
import { rulesOf } from "./rules.ts";
import type { Codec, DepthOptions, MapKeyType, NumberList, NumberListClass, Oneof, ScalarRules } from "./types.ts";
import { checkedUnknown, refuseCase } from "./writer.ts";

/** Reads a key that a property name has turned into text, as the type of `empty`. Other text is returned as it is. */
export function keyFromText(empty: unknown, text: string): unknown {
  if (typeof empty === "string") return text;
  if (text === "true" || text === "false") return text === "true";
  if (!/^-?\d{1,20}$/.test(text)) return text;
  return typeof empty === "bigint" ? BigInt(text) : Number(text);
}

function buildScalar(type: ScalarRules, given: unknown): unknown {
  const value = type.normalize(given);
  return type.fits(value) ? value : refuseValue("", type.name, given);
}

function buildMessage(codec: Codec, init: unknown, depth: number, maxDepth: number): Properties {
  checkDepth(depth, maxDepth);
  if (!isPlainObject(init)) refuseValue("", `an object with the fields of ${codec.typeName}`, init);
  const layout = layoutOf(codec);
  const message = emptyOf(layout);
  for (const slot of layout.slots) {
    const given = propertyOf(init, slot);
    if (given === undefined || Object.is(given, slot.empty)) continue;
    if (slot.kind !== "oneof") message[slot.property] = buildField(slot, given, depth, maxDepth);
    else if ((given as Oneof | null)?.case === slot.field.name) {
      message[slot.property] = {
        case: slot.field.name,
        value: buildField(slot, (given as Oneof).value, depth, maxDepth),
      };
    }
  }
  const unknown = init.$unknown;
  if (unknown !== undefined && checkedUnknown(unknown).length > 0) message.$unknown = new Uint8Array(unknown as never);
  for (const key in init) {
    if (key === "$unknown") continue;
    if (!Object.hasOwn(message, key)) refuseValue("", `a field of ${codec.typeName}`, key);
    // Only a oneof can have been given and not taken.
    if (message[key] === undefined && init[key] !== undefined) refuseCase(init[key]);
  }
  return message;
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

function buildValue({ scalar, field }: Slot, given: unknown, depth: number, maxDepth: number): unknown {
  return scalar ? buildScalar(scalar, given) : buildMessage(field.type as Codec, given, depth + 1, maxDepth);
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

function entriesOf(given: unknown, keyType: ScalarRules): Iterable<[unknown, unknown]> {
  if (isMap(given)) return given;
  if (!isPlainObject(given)) refuseValue("", "a Map or an object", given);
  return Object.keys(given).map((name) => [keyFromText(keyType.empty, name), given[name]]);
}

function buildMap(slot: Slot, given: unknown, depth: number, maxDepth: number): Map<unknown, unknown> {
  const keyType = rulesOf(slot.field.mapKey as MapKeyType);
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

export function createMessage(codec: Codec, init: unknown = {}, options?: DepthOptions): Properties {
  const maxDepth = maxDepthOf(options);
  try {
    return buildMessage(codec, init, 0, maxDepth);
  } catch (error) {
    throw atRoot(codec, error);
  }
}
