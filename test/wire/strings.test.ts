// Strings come from a window, a cache or the decoder, and go out by a loop or the encoder. All must act as the plain way.
import assert from "node:assert/strict";
import { isUtf8 } from "node:buffer";
import fc from "fast-check";
import { test } from "uvu";
import { Features, NodeDef } from "../../src/index.ts";
import { StringValue } from "../../src/wkt/index.ts";
import { field, hex, join, utf8 } from "../support/bytes.ts";
import { check } from "../support/random.ts";

const ascii = (maxLength) => fc.string({ unit: "binary-ascii", maxLength, size: "max" });
const text = fc.oneof(
  fc.stringMatching(/^[ab\x7fé]{0,3}$/),
  fc.stringMatching(/^layer_[0-9]{1,2}_kernel$/),
  ...[14, 70, 1100].map(ascii),
  fc.stringMatching(/^[a-z]{0,600}$/, { size: "max" }),
  fc.tuple(ascii(80), fc.string({ unit: "binary", maxLength: 2 }), ascii(20)).map((parts) => parts.join("")),
);
const texts = fc.array(text, { maxLength: 40, size: "max" });

test("strings are read and written as TextDecoder and TextEncoder do", () => {
  check(
    fc.property(texts, fc.nat(7), (input, offset) => {
      const bytes = join(...input.map((each) => field(3, utf8(each))));
      const node = NodeDef.decode(join(new Uint8Array(offset), bytes).subarray(offset));
      assert.deepEqual(node.input, input);
      assert.deepEqual(NodeDef.encode(node), bytes);
    }),
    300,
  );
});

test("map keys are read as TextDecoder does, however often they come", () => {
  check(
    fc.property(texts, (keys) => {
      const bytes = join(...[...keys, ...keys].map((key) => field(1, field(1, utf8(key)))));
      assert.deepEqual([...Features.decode(bytes).feature.keys()], [...new Set(keys)]);
    }),
    300,
  );
});

test("a string is not taken for a recent one that shares its slot", () => {
  const names = Array.from({ length: 30_000 }, (_, index) => `k${index.toString(36)}_${index % 7}`);
  const bytes = join(...names.map((name) => field(3, utf8(name))));
  for (let pass = 0; pass < 2; pass++) assert.deepEqual(NodeDef.decode(bytes).input, names);
});

test("bad UTF-8 is refused at any place in a string of any length, even after its Latin-1 reading was seen", () => {
  const bad = fc.constantFrom("e9", "ff", "80", "c080", "eda080", "f4908080").map(hex);
  check(
    fc.property(texts, ascii(600), bad, ascii(20), (before, start, middle, end) => {
      const value = join(utf8(start), middle, utf8(end));
      const earlier = [...before, Buffer.from(value).toString("latin1")].map(utf8);
      const all = [...earlier, value];
      assert.throws(() => NodeDef.decode(join(...all.map((each) => field(3, each)))), { code: "BAD_UTF8" });
      assert.throws(() => Features.decode(join(...all.map((each) => field(1, field(1, each))))), { code: "BAD_UTF8" });
    }),
  );
});

test("a kept string does not keep a large input's text alive", () => {
  const bytes = new Uint8Array(Buffer.concat(Array(20_000).fill(field(3, utf8("n".repeat(100))))));
  const heap = () => {
    globalThis.gc();
    return process.memoryUsage().heapUsed;
  };
  const before = heap();
  const kept = Array.from({ length: 20 }, () => NodeDef.decode(bytes).input[9000]);
  assert.ok(heap() - before < 2 * bytes.length);
  assert.equal(kept[19].length, 100);
});

test("a short string is taken or refused exactly as TextDecoder does", () => {
  const strict = new TextDecoder("utf-8", { fatal: true, ignoreBOM: true });
  const edges = [0x41, 0x7f, 0x80, 0x9f, 0xa0, 0xbb, 0xbf, 0xc1, 0xc2, 0xdf, 0xe0, 0xed, 0xef, 0xf0, 0xf4, 0xff];
  let taken = 0;
  for (const bytes of edges.flatMap((a) => edges.flatMap((b) => edges.map((c) => Uint8Array.of(a, b, c))))) {
    // The byte after the string could go on a character that the string leaves open.
    const read = () => StringValue.decode(Uint8Array.of(10, 3, ...bytes, 0x80, 1, 0)).value;
    if (isUtf8(bytes)) assert.equal(read(), strict.decode(bytes));
    else assert.throws(read, { code: "BAD_UTF8" });
    taken += Number(isUtf8(bytes));
  }
  assert.ok(taken > 90);
});

test.run();
