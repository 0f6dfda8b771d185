// Every field of every message, against bytes that are put together here from the descriptor set.
import assert from "node:assert/strict";
import { test } from "uvu";
import { field as delimited, hex, join, tag, toHex, varint } from "../support/bytes.ts";
import { descriptorMessages, descriptorOf, entryOf, messages } from "./descriptors.ts";
import { exported } from "./exported.ts";

/** For each type: wire type, list class, then its zero and a value that no other type reads alike, with their bytes. */
const SCALARS = {
  double: [1, Float64Array, [0, "0000000000000000"], [-0.1, "9a9999999999b9bf"]],
  float: [5, Float32Array, [0, "00000000"], [-1.5, "0000c0bf"]],
  int32: [0, Int32Array, [0, "00"], [-2, "feffffffffffffffff01"]],
  uint32: [0, Uint32Array, [0, "00"], [2 ** 32 - 2, "feffffff0f"]],
  fixed32: [5, Uint32Array, [0, "00000000"], [2 ** 32 - 2, "feffffff"]],
  int64: [0, BigInt64Array, [0n, "00"], [1n - 2n ** 63n, "81808080808080808001"]],
  uint64: [0, BigUint64Array, [0n, "00"], [2n ** 64n - 2n, "feffffffffffffffff01"]],
  sint64: [0, BigInt64Array, [0n, "00"], [-(2n ** 63n), "ffffffffffffffffff01"]],
  fixed64: [1, BigUint64Array, [0n, "0000000000000000"], [2n ** 64n - 2n, "feffffffffffffff"]],
  bool: [0, Array, [false, "00"], [true, "01"]],
  enum: [0, Array, [0, "00"], [-7, "f9ffffffffffffffff01"]],
  string: [2, Array, ["", "00"], ["é", "02c3a9"]],
  bytes: [2, Array, [hex(""), "00"], [hex("ff00"), "02ff00"]],
};
/** Field 2047 with the value 1. It marks a nested message of any type. */
const MARK = "f87f01";

const propertyOf = (field) => field.oneof ?? field.name;

function absentValue(field) {
  if (field.required) return SCALARS[field.type][2][0];
  if (field.hasPresence) return undefined;
  if (entryOf(field)) return new Map();
  if (field.repeated) return (SCALARS[field.type]?.[1] ?? Array).of();
  return SCALARS[field.type][2][0];
}

const emptyOf = ({ fields }) => Object.fromEntries(fields.map((field) => [propertyOf(field), absentValue(field)]));

/** The bytes of a message with only its required fields, all zero. */
const leastOf = ({ fields }) =>
  join(...fields.filter(({ required }) => required).map((field) => samplesOf(field).zero.tagged));

function rowOf({ type, typeName, closed }) {
  if (closed) {
    const numbers = Object.values(descriptorOf(typeName).values);
    return [0, Array, ...[numbers[0], numbers.at(-1)].map((number) => [number, toHex(varint(number))])];
  }
  if (type !== "message") return SCALARS[type];
  const empty = emptyOf(descriptorOf(typeName));
  const least = leastOf(descriptorOf(typeName));
  const framed = (bytes) => toHex(join(varint(bytes.length), bytes));
  return [2, Array, [empty, framed(least)], [{ ...empty, $unknown: hex(MARK) }, framed(join(least, hex(MARK)))]];
}

/** Two values of a field's type, each with its bytes, bare and behind the field's tag. */
function samplesOf(field) {
  const [wireType, List, ...values] = rowOf(field);
  const [zero, other] = values.map(([value, bytes]) => ({
    value,
    bare: hex(bytes),
    tagged: join(tag(field.number, wireType), hex(bytes)),
  }));
  return { wireType, List, zero, other };
}

function mapCases(field) {
  const [key, item] = entryOf(field).map(samplesOf);
  const entries = ["other", "zero"].map((which) => [key[which], item[which]]);
  const value = new Map(entries.map(([k, v]) => [k.value, v.value]));
  const bytes = join(...entries.map(([k, v]) => delimited(field.number, k.tagged, v.tagged)));
  const swapped = delimited(field.number, item.other.tagged, key.other.tagged);
  return [
    { input: bytes, value, output: bytes },
    { input: join(swapped, delimited(field.number)), value, output: bytes },
  ];
}

function listCases(field) {
  const { wireType, List, zero, other } = samplesOf(field);
  const value = List.of(other.value, zero.value);
  const unpacked = join(other.tagged, zero.tagged);
  const packed = delimited(field.number, other.bare, zero.bare);
  const twoRuns = join(delimited(field.number, other.bare), delimited(field.number, zero.bare));
  const inputs = wireType === 2 ? [unpacked] : [unpacked, packed, twoRuns];
  return inputs.map((input) => ({ input, value, output: field.packed ? packed : unpacked }));
}

function singularCases(field) {
  const { zero, other } = samplesOf(field);
  const zeroOutput = field.hasPresence ? zero.tagged : hex("");
  // Of two values, messages merge and scalars replace.
  const twice = field.type === "message" ? [other.value, other.tagged] : [zero.value, zeroOutput];
  return [
    [other.tagged, other.value, other.tagged],
    [zero.tagged, zero.value, zeroOutput],
    [join(other.tagged, zero.tagged), ...twice],
  ].map(([input, value, output]) => ({ input, value: field.oneof ? { case: field.name, value } : value, output }));
}

/** Bytes to read, the property's value, and the bytes to write for it. The first case is in the usual form. */
function casesOf(field) {
  if (entryOf(field)) return mapCases(field);
  return field.repeated ? listCases(field) : singularCases(field);
}

function assertCodes(codec, input, message, output) {
  assert.deepEqual({ input: toHex(input), ...codec.decode(input) }, { input: toHex(input), ...message });
  assert.equal(toHex(codec.encode(message)), toHex(output));
}

for (const descriptor of [...messages, ...descriptorMessages]) {
  const { typeName, fields } = descriptor;
  const codec = exported(typeName);
  const least = leastOf(descriptor);

  test(`${typeName} reads and writes each field alone`, () => {
    assertCodes(codec, least, emptyOf(descriptor), least);
    for (const field of fields) {
      for (const { input, value, output } of casesOf(field)) {
        const before = leastOf({ fields: fields.filter(({ number }) => number < field.number) });
        const after = leastOf({ fields: fields.filter(({ number }) => number > field.number) });
        const message = { ...emptyOf(descriptor), [propertyOf(field)]: value };
        assertCodes(codec, join(least, input), message, join(before, output, after));
      }
    }
  });

  test(`${typeName} reads fields in any order, and writes them by number with unknown ones last`, () => {
    const members = fields.filter(({ oneof }) => oneof);
    for (const chosen of [undefined, ...members]) {
      const set = fields.filter((field) => !field.oneof || field === chosen);
      const rivals = members.filter((field) => field !== chosen && field.oneof === chosen?.oneof);
      const input = join(hex(MARK), ...[...rivals, ...set.toReversed()].map((field) => casesOf(field)[0].input));
      const output = join(...set.map((field) => casesOf(field)[0].output), hex(MARK));
      const values = Object.fromEntries(set.map((field) => [propertyOf(field), casesOf(field)[0].value]));
      assertCodes(codec, input, { ...emptyOf(descriptor), ...values, $unknown: hex(MARK) }, output);
    }
  });

  test(`${typeName} keeps every other number, wire type and value of a closed enum as unknown`, () => {
    const payloads = { 0: "00", 1: "0000000000000000", 2: "00", 5: "00000000" };
    const isKnown = (number, wireType) =>
      fields.some((field) => {
        if (field.number !== number) return false;
        return (field.repeated && wireType === 2) || wireType === (SCALARS[field.type]?.[0] ?? 2);
      });
    const strangers = [
      ...new Set([...Array.from({ length: 70 }, (_, index) => index + 1), ...fields.map(({ number }) => number)]),
    ].flatMap((number) =>
      [0, 1, 2, 5].filter((type) => !isKnown(number, type)).map((type) => join(tag(number, type), hex(payloads[type]))),
    );
    // No closed enum lists 77.
    const unlisted = fields.filter(({ closed }) => closed).map(({ number }) => join(tag(number, 0), varint(77)));
    const $unknown = join(...strangers, ...unlisted);
    assertCodes(codec, join(least, $unknown), { ...emptyOf(descriptor), $unknown }, join(least, $unknown));
  });
}

test.run();
