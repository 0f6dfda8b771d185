import { hasPresence, isCodec, type Properties } from "../wire/fields.ts";
import { rulesOf } from "../wire/rules.ts";
import type { Codec, DepthOptions, Field, Message } from "../wire/types.ts";
import { getIfSet } from "./access.ts";
import { clone } from "./clone.ts";

/** Without a default of its own, an enum has its first value and any other scalar its zero. */
function defaultOf({ type, default: own }: Field): unknown {
  const scalar = rulesOf(type);
  if (own !== undefined) return scalar.normalize(own);
  return typeof type === "string" ? scalar.empty : Object.values(type)[0];
}

function fill(codec: Codec, message: Properties): void {
  for (const field of codec.fields) {
    const { name, type, repeated, mapKey } = field;
    const value = getIfSet(message, field);
    if (!isCodec(type)) {
      if (value === undefined && hasPresence(field)) message[name] = defaultOf(field);
    } else if (value !== undefined) {
      const items = repeated || mapKey ? (value as Properties[]).values() : [value as Properties];
      for (const item of items) fill(type, item);
    }
  }
}

/** A deep copy in which each absent `optional` scalar holds its default. Absent messages and oneofs stay absent. */
export function withDefaults<T extends Message>(codec: Codec<T>, message: T, options?: DepthOptions): T {
  const copy = clone(codec, message, options);
  fill(codec, copy as T & Properties);
  return copy;
}
