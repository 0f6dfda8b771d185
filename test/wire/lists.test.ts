// Short and long runs take different paths. Each is compared with bytes built one value at a time.
import assert from "node:assert/strict";
import fc from "fast-check";
import { test } from "uvu";
import { Example, exampleFrom, exampleValues, FloatList, mergeFrom } from "../../src/index.ts";
import { messageFrom } from "../../src/schema/index.ts";
import { TestAllTypesProto3 } from "../conformance/messages/test-all-types.ts";
import { field, join, tag, varint } from "../support/bytes.ts";
import { check } from "../support/random.ts";

const anyWidth = fc
  .tuple(fc.bigInt(0n, 2n ** 64n - 1n), fc.constantFrom(0, 1, 7, 7, 7, 14, 15, 21, 28, 32, 35, 63, 64))
  .map(([bits, width]) => BigInt.asUintN(width, bits));
const runs = (value) =>
  fc.array(fc.oneof(...[2, 12, 300].map((maxLength) => fc.array(value, { maxLength, size: "max" }))), { maxLength: 4 });
const zigzag = (value) => (value << 1n) ^ (value >> 63n);
const bytesOf = (list) => new Uint8Array(list.buffer, list.byteOffset, list.byteLength);

// A typed array of bits, the wire type, and the bytes of one value.
const TYPES = {
  Int32: [Int32Array, 0, varint],
  Uint32: [Uint32Array, 0, varint],
  Sint32: [Int32Array, 0, (value) => varint(zigzag(BigInt(value)))],
  Int64: [BigInt64Array, 0, varint],
  Uint64: [BigUint64Array, 0, varint],
  Sint64: [BigInt64Array, 0, (value) => varint(zigzag(value))],
  ...Object.fromEntries(
    ["Float", "Fixed32", "Sfixed32"].map((name) => [name, [Int32Array, 5, (value) => bytesOf(Int32Array.of(value))]]),
  ),
  ...Object.fromEntries(
    ["Double", "Fixed64", "Sfixed64"].map((name) => [
      name,
      [BigInt64Array, 1, (value) => bytesOf(BigInt64Array.of(value))],
    ]),
  ),
};
/** NaNs with payloads, which a trip through a JavaScript number could change. */
const NANS = fc.constantFrom(0x7f800001n, 0xffc00123n, 0x7ff0000000000001n);

for (const [type, [Bits, wireType, encode]] of Object.entries(TYPES)) {
  const { name, number } = TestAllTypesProto3.fields.find((each) => each.name === `packed${type}`);
  const narrow = (value) => Bits.of(Bits.BYTES_PER_ELEMENT === 4 ? Number(BigInt.asIntN(32, value)) : value)[0];
  const values = fc.oneof({ arbitrary: anyWidth, weight: 12 }, NANS).map(narrow);

  test(`an unpacked list of ${type} keeps every bit, at any length and field number`, () => {
    const lengths = fc.constantFrom(1, 4, 5, 17, 1024, 1025, 2049, 5000);
    const numbers = fc.constantFrom(1, 16, 2048, 2 ** 29 - 1);
    check(
      fc.property(fc.array(values, { minLength: 1 }), lengths, numbers, (some, length, at) => {
        const fields = { list: [at, type.toLowerCase(), { repeated: true, packed: false }] };
        const codec = messageFrom({ typeName: "Lists", fields });
        const all = Array.from({ length }, (_, index) => some[index % some.length]);
        const bytes = join(...all.map((value) => join(tag(at, wireType), encode(value))));
        const message = codec.decode(bytes);
        assert.deepEqual(bytesOf(message.list), bytesOf(Bits.from(all)));
        assert.deepEqual(codec.encode(message), bytes);
        assert.deepEqual(codec.encode(codec.decode(field(at, ...all.map(encode)))), bytes);
        const offset = bytes.length - join(tag(at, wireType), encode(all.at(-1))).length;
        assert.throws(() => codec.decode(bytes.subarray(0, -1)), { code: "TRUNCATED", path: "Lists.list", offset });
      }),
      12,
    );
  });

  test(`a list of ${type} keeps every bit, in any mix of runs and single values`, () => {
    check(
      fc.property(runs(values), fc.nat(7), (parts, offset) => {
        const fields = parts.map((part) =>
          part.length === 1 ? join(tag(number, wireType), encode(part[0])) : field(number, ...part.map(encode)),
        );
        const message = TestAllTypesProto3.decode(join(new Uint8Array(offset), ...fields).subarray(offset));
        const all = parts.flat();
        assert.deepEqual(bytesOf(message[name]), bytesOf(Bits.from(all)));
        assert.deepEqual(
          TestAllTypesProto3.encode(message),
          all.length > 0 ? field(number, ...all.map(encode)) : join(),
        );
      }),
      40,
    );
  });
}

test("a run whose last varint is cut is refused, whatever its length and type", () => {
  for (const type of ["Int32", "Int64", "Uint64", "Bool"]) {
    const { name, number } = TestAllTypesProto3.fields.find((each) => each.name === `packed${type}`);
    for (let whole = 0; whole < 40; whole++) {
      const bytes = join(field(number, new Uint8Array(whole).fill(1), Uint8Array.of(0x81, 0x81)), tag(1, 0), varint(1));
      assert.throws(() => TestAllTypesProto3.decode(bytes), { code: "TRUNCATED", path: `TestAllTypesProto3.${name}` });
    }
  }
});

test("lists of one decode do not overlap, and two decodes share no buffer", () => {
  check(
    fc.property(runs(anyWidth), (lists) => {
      const values = Object.fromEntries(lists.map((list, index) => [`f${index}`, BigInt64Array.from(list)]));
      const bytes = Example.encode(exampleFrom(values));
      const [first, second] = [bytes, bytes].map((input) => exampleValues(Example.decode(input)));
      assert.deepEqual(first, values);
      const buffers = new Set([bytes, ...Object.values(first)].map(({ buffer }) => buffer));
      assert.ok(Object.values(second).every((list) => list.length === 0 || !buffers.has(list.buffer)));
    }),
  );
});

test("appending to a list never changes another message that holds it", () => {
  const more = (value) => FloatList.encode({ value: Float32Array.of(value) });
  const first = mergeFrom(FloatList, FloatList.decode(more(1)), more(2));
  const second = { ...first };
  mergeFrom(FloatList, first, more(3));
  mergeFrom(FloatList, second, more(4));
  assert.deepEqual([first.value, second.value], [Float32Array.of(1, 2, 3), Float32Array.of(1, 2, 4)]);
});

test.run();
