import { cellDouble, cellInt64, cellWords } from "../wire/bytes.ts";
import { EMPTY_BYTES } from "../wire/empty.ts";
import { isCodec } from "../wire/fields.ts";
import type { Codec, DepthOptions, Field, FieldType, Message } from "../wire/types.ts";
import { getIfSet } from "./access.ts";
import { Trail } from "./trail.ts";

function mix(state: number, value: number): number {
  const product = Math.imul(state ^ value, 0x9e3779b1) + 1;
  return product ^ (product >>> 15);
}

function hashScalar(type: FieldType, value: unknown): number {
  let state = 1;
  if (typeof value === "string") {
    for (let i = 0; i < value.length; i++) state = mix(state, value.charCodeAt(i));
    return state;
  }
  if (type === "bytes") return (value as Uint8Array).reduce(mix, state);
  if (typeof value === "bigint") cellInt64[0] = value;
  else if (Number.isNaN(value)) return state;
  else if (type === "float") cellDouble[0] = Math.fround(value as number);
  else if (type === "double") cellDouble[0] = value as number;
  else return Number(value) | 0;
  return mix(mix(state, cellWords[0]), cellWords[1]);
}

/** An unsigned 32-bit hash that is the same for messages that `equals` finds equal. It is not for storing. */
export function hash<T extends Message>(codec: Codec<T>, message: T, options?: DepthOptions): number {
  const trail = new Trail(codec, options);

  function hashMessage(type: Codec, given: Message): number {
    let state = hashScalar("bytes", given.$unknown ?? EMPTY_BYTES);
    for (const field of type.fields) {
      const value = getIfSet(given, field);
      if (value !== undefined) state = mix(mix(state, field.number), hashField(field, value));
    }
    return state;
  }

  function hashField({ type, repeated, mapKey }: Field, value: unknown): number {
    let state = 0;
    if (mapKey) {
      // A sum, so that the order of the entries does not count.
      for (const [key, item] of value as Map<unknown, unknown>) {
        state = (state + mix(mix(1, hashScalar(mapKey, key)), hashValue(type, item))) | 0;
      }
    } else {
      for (const item of repeated ? (value as unknown[]) : [value]) state = mix(state, hashValue(type, item));
    }
    return state;
  }

  function hashValue(type: FieldType, value: unknown): number {
    return isCodec(type) ? trail.nested(() => hashMessage(type, value as Message)) : hashScalar(type, value);
  }

  return hashValue(codec, message) >>> 0;
}
