// Seeded values for `checkCodec`: for each type its zero, its extremes, and some at random.

import { listOf, setField } from "../reflect/access.ts";
import { emptyMessage, isCodec, type Properties } from "../wire/fields.ts";
import { rulesOf } from "../wire/rules.ts";
import type { Codec, Enum, Field, FieldType } from "../wire/types.ts";
import { MAX_FIELD_NUMBER } from "./table/check.ts";

const RANDOM_SAMPLES = 4;

/** The same bits for the same seed, by a linear congruential generator of 64 bits. */
function randomBits(seed: number, count: number): bigint[] {
  let state = BigInt(seed);
  return Array.from({ length: count }, () => {
    state = BigInt.asUintN(64, state * 6364136223846793005n + 1442695040888963407n);
    return state;
  });
}

function integerSamples(type: FieldType, seed: number): unknown[] {
  const scalar = rulesOf(type);
  const isWide = typeof scalar.empty === "bigint";
  const width = isWide ? 64 : 32;
  const wrap = scalar.fits(scalar.normalize(-1)) ? BigInt.asIntN : BigInt.asUintN;
  const topBit = 1n << BigInt(width - 1);
  const values = [0n, BigInt(seed), -1n, topBit, topBit - 1n, ...randomBits(seed, RANDOM_SAMPLES)];
  return values.map((bits) => (isWide ? wrap(width, bits) : Number(wrap(width, bits))));
}

/** The first is the type's zero. `seed` makes the second differ from that of every other field. */
function scalarSamples(type: FieldType, seed: number, isClosed = false): unknown[] {
  if (typeof type !== "string") {
    const listed = Object.values(type as Enum);
    return isClosed
      ? [listed[0], ...listed.slice(1).reverse(), listed[0]]
      : [...integerSamples("int32", seed), ...listed];
  }
  switch (type) {
    case "bool":
      return [false, true];
    case "string":
      return ["", `field ${seed}`, "é\u{1f600}".repeat(30)];
    case "bytes":
      return [new Uint8Array(0), Uint8Array.of(0xff, seed), new Uint8Array(200).fill(seed)];
    case "float":
    case "double":
      return [0, seed + 0.1, -0, Number.NEGATIVE_INFINITY, Number.NaN].map(rulesOf(type).normalize);
    default:
      return integerSamples(type, seed);
  }
}

/** The field 536,870,911, the last there can be, with the value 1. */
export function unknownSample(): Uint8Array {
  return Uint8Array.of(0xf8, 0xff, 0xff, 0xff, 0x0f, 0x01);
}

/** A message with a value in each field, but one member of each oneof, and `depth` levels below. At -1 it is empty. */
export function fullMessage(codec: Codec, depth: number): Properties {
  const message = emptyMessage(codec);
  if (depth < 0) return message;
  if (codec.fields.every(({ number }) => number !== MAX_FIELD_NUMBER)) message.$unknown = unknownSample();
  for (const field of codec.fields) {
    if (depth > 0 || !isCodec(field.type)) setField(message, field, fieldSamples(field, depth - 1)[1]);
  }
  return message;
}

/** Values for a field's property. The first is its zero or is empty, and the second is not. */
export function fieldSamples({ number, type, repeated, mapKey, closed }: Field, depth: number): unknown[] {
  const values = isCodec(type) ? [emptyMessage(type), fullMessage(type, depth)] : scalarSamples(type, number, closed);
  if (repeated) return [[], values, values.slice(0, 1)].map((list) => listOf(type, list));
  if (!mapKey) return values;
  const keys = scalarSamples(mapKey, number);
  const everyKey = new Map(keys.map((key, index) => [key, values[(index + 1) % values.length]]));
  return [new Map(), everyKey, ...values.map((value) => new Map([[keys[0], value]]))];
}
