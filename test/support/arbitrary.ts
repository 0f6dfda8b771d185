// Random messages, made from a codec's field table alone.
import fc from "fast-check";
import { field, join, tag, varint } from "./bytes.ts";

/** Both sides of every place where a varint grows by a byte, or a JavaScript number stops being exact. */
const EDGES = [0n, 7n, 14n, 21n, 28n, 31n, 32n, 35n, 53n, 56n, 63n, 64n].flatMap((bits) => [
  (1n << bits) - 1n,
  1n << bits,
  -(1n << bits),
]);
const FLOAT_EDGES = [0, -0, 0.1, Number.NaN, Number.POSITIVE_INFINITY, Number.NEGATIVE_INFINITY];
const STRING_EDGES = ["", "__proto__", "0", "\ufeffa", "\u{1f600}", "\x7f\0\n\"'\\", "a".repeat(127), "é".repeat(64)];

function integers(bits, isSigned) {
  const min = isSigned ? -(1n << (bits - 1n)) : 0n;
  const max = min + (1n << bits) - 1n;
  const edges = EDGES.filter((edge) => edge >= min && edge <= max);
  const values = fc.oneof(fc.bigInt({ min, max }), fc.bigInt({ min: 0n, max: 300n }), fc.constantFrom(...edges));
  return bits === 64n ? values : values.map(Number);
}

const int32 = { values: integers(32n, true), List: Int32Array };
const uint32 = { values: integers(32n, false), List: Uint32Array };
const int64 = { values: integers(64n, true), List: BigInt64Array };
const uint64 = { values: integers(64n, false), List: BigUint64Array };
const SCALARS = {
  ...{ int32, sint32: int32, sfixed32: int32, uint32, fixed32: uint32 },
  ...{ int64, sint64: int64, sfixed64: int64, uint64, fixed64: uint64 },
  float: { values: fc.oneof(fc.float(), fc.constantFrom(...FLOAT_EDGES).map(Math.fround)), List: Float32Array },
  double: { values: fc.oneof(fc.double(), fc.constantFrom(...FLOAT_EDGES)), List: Float64Array },
  bool: { values: fc.boolean() },
  string: {
    values: fc.oneof(fc.string({ maxLength: 30 }), fc.string({ unit: "binary" }), fc.constantFrom(...STRING_EDGES)),
  },
  bytes: { values: fc.uint8Array({ maxLength: 20 }) },
};

/** Values of a scalar type, such as `"sint64"`. */
export const scalarArbitrary = (type) => SCALARS[type].values;

/** Encoded fields of every wire type, with numbers that no schema here uses. */
export const unknownArbitrary = fc
  .array(
    fc.constantFrom(2047, 2048, 2 ** 29 - 1).chain((number) =>
      fc.oneof(
        uint64.values.map((value) => join(tag(number, 0), varint(value))),
        fc.uint8Array({ minLength: 8, maxLength: 8 }).map((bytes) => join(tag(number, 1), bytes)),
        fc.uint8Array().map((bytes) => field(number, bytes)),
        fc.uint8Array().map((bytes) => join(tag(number, 3), field(1, bytes), tag(number, 4))),
        fc.uint8Array({ minLength: 4, maxLength: 4 }).map((bytes) => join(tag(number, 5), bytes)),
      ),
    ),
    { minLength: 1, maxLength: 3 },
  )
  .map((fields) => join(...fields));

const isMessage = (type) => typeof type.typeName === "string";

function valueArbitrary({ type, closed }, options) {
  if (closed) return fc.constantFrom(...Object.values(type));
  if (typeof type === "string") return scalarArbitrary(type);
  if (!isMessage(type)) return fc.oneof(fc.constantFrom(...Object.values(type)), int32.values);
  return messageArbitrary(type, { ...options, depth: options.depth - 1 });
}

/** Gives an object with the one property that sets the field. */
function propertyArbitrary({ name, type, repeated, mapKey, oneof, closed }, options) {
  const values = valueArbitrary({ type, closed }, options);
  if (oneof) return values.map((value) => ({ [oneof]: { case: name, value } }));
  if (mapKey) {
    const entries = fc.array(fc.tuple(scalarArbitrary(mapKey), values), { maxLength: 3 });
    return entries.map((pairs) => ({ [name]: new Map(pairs) }));
  }
  if (!repeated) return values.map((value) => ({ [name]: value }));
  const List = typeof type === "string" ? SCALARS[type].List : undefined;
  if (!List) return fc.array(values, { maxLength: 3 }).map((list) => ({ [name]: list }));
  // Short and long lists of numbers are read by different code.
  const lists = fc.oneof(fc.array(values, { maxLength: 3 }), fc.array(values, { maxLength: 40, size: "max" }));
  return lists.map((list) => ({ [name]: List.from(list) }));
}

const made = new Map();

/** Whole messages, as `decode` gives them, with `depth` levels below. `unknown: false` leaves out unknown fields. */
export function messageArbitrary(codec, { depth = 3, unknown = true } = {}) {
  const key = `${codec.typeName} ${depth} ${unknown}`;
  if (!made.has(key)) {
    const choices = codec.fields
      .filter(({ type }) => depth > 0 || !isMessage(type))
      .map((row) => propertyArbitrary(row, { depth, unknown }));
    if (unknown) choices.push(unknownArbitrary.map(($unknown) => ({ $unknown })));
    const properties = fc.array(fc.oneof(fc.constant({}), ...choices), { maxLength: 2 + 2 * depth });
    const messages = properties.map((list) => Object.assign(codec.create(), ...list));
    made.set(key, messages);
  }
  return made.get(key);
}
