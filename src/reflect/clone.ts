import { LEFT_OUT } from "../wire/empty.ts";
import { atRoot, checkDepth, maxDepthOf } from "../wire/errors.ts";
import { emptyOf, layoutOf, type Properties, propertyOf, type Slot } from "../wire/fields.ts";
import type { Codec, DepthOptions, Message, NumberList, Oneof } from "../wire/types.ts";

function copyMessage(codec: Codec, source: Properties, depth: number, maxDepth: number): Properties {
  checkDepth(depth, maxDepth);
  const layout = layoutOf(codec);
  const message = emptyOf(layout);
  for (const slot of layout.slots) {
    const value = propertyOf(source, slot);
    if (value === undefined || value === null || Object.is(value, slot.empty)) continue;
    if (slot.kind === "oneof" && (value as Oneof).case !== slot.field.name) continue;
    message[slot.property] = copyProperty(slot, value, depth, maxDepth);
  }
  const { $unknown } = source;
  if ($unknown === LEFT_OUT) message.$unknown = LEFT_OUT;
  else if ($unknown?.length) message.$unknown = new Uint8Array($unknown);
  return message;
}

function copyProperty(slot: Slot, value: unknown, depth: number, maxDepth: number): unknown {
  switch (slot.kind) {
    case "single":
      return copyValue(slot, value, depth, maxDepth);
    case "oneof":
      return { case: slot.field.name, value: copyValue(slot, (value as Oneof).value, depth, maxDepth) };
    case "map": {
      const map = new Map();
      for (const entry of value as typeof map) map.set(entry[0], copyValue(slot, entry[1], depth, maxDepth));
      return map;
    }
    case "list": {
      if (slot.empty) return (value as NumberList).slice();
      const source = value as unknown[];
      const list = new Array(source.length);
      for (let i = 0; i < list.length; i++) list[i] = copyValue(slot, source[i], depth, maxDepth);
      return list;
    }
  }
}

function copyValue(slot: Slot, value: unknown, depth: number, maxDepth: number): unknown {
  if (slot.scalar) return slot.scalar.name === "bytes" ? slot.scalar.normalize(value) : value;
  return copyMessage(slot.field.type as Codec, value as Properties, depth + 1, maxDepth);
}

/** A deep copy, whose `bytes` fields no longer view the input that the message was decoded from. */
export function clone<T extends Message>(codec: Codec<T>, message: T, options?: DepthOptions): T {
  try {
    return copyMessage(codec, message as T & Properties, 0, maxDepthOf(options)) as T;
  } catch (error) {
    throw atRoot(codec, error);
  }
}
