import assert from "node:assert/strict";
import { test } from "uvu";
import { packed, refused } from "../../support/pack.ts";

test("JSON Lines keep every digit, and the difference between 1, 1.0 and a string", async () => {
  const line = '{"i": 9007199254740993, "f": 1.0, "s": "1", "b": [true, false], "x": {"base64": "/w=="}, "n": null}';
  const { rows } = await packed(`\ufeff${line}\r\n\r\n{"f": [NaN, "-Infinity"], "i": [], "e": []}`);
  assert.deepEqual(rows, [
    { i: ["9007199254740993"], f: [1], s: ["1"], b: ["1", "0"], x: [{ base64: "/w==" }] },
    { f: ["NaN", "-Infinity"], i: [], e: [] },
  ]);
});

test("a nested object is flattened, or with --dtype kept as its text", async () => {
  const text = '{"id":1234567890123456789,"user":{"age":42, "home":{"city":"Oslo"},"x":null}}\n{"user":{}}';
  assert.deepEqual((await packed(text)).rows, [
    { id: ["1234567890123456789"], "user.age": ["42"], "user.home.city": ["Oslo"] },
    {},
  ]);
  const { rows } = await packed(text, "--dtype", "user=string");
  assert.deepEqual(
    rows.map(({ user }) => user),
    [['{"age":42, "home":{"city":"Oslo"},"x":null}'], ["{}"]],
  );
});

for (const [text, pattern] of [
  ['{"a":1}\n{"a":"x"}', /line 2, column 6 \("a"\): expected a number as on line 1, found "x"/],
  ['{"a":[{"b":1}]}', /line 1, column 7 \("a"\): .*a nested object.*--dtype a=string/],
  ['{"a.b":1,"a":{"b":2}}', /the name "a.b" once/],
  [`{"a":${"[".repeat(200)}`, /nested deeper.*--max-depth/],
  ['{"a":"\\x"}', /a bad escape/],
  ['{"a":[[1]]}', /a nested list/],
  ['{"a":[1,null]}', /column 9/],
  ['{"a":1,"a":2}', /the key "a" once/],
  ['{"a":007}', /found "007}"/],
  ['{"a":1,}', /a trailing comma/],
  ['{"a":"\\ud800"}', /half of a surrogate pair/],
  ['{"a":{"base64":"!"}}', /expected base64/],
  ['[{"a":1}]', /found an array/],
  ['{\n"a":1\n}', /one whole object on each/],
  ['{"a":1}\n{"a":"cut', /line 2.*a closing quote/],
  ['{"a":1}{"a":2}', /expected the end of the line/],
]) {
  test(`JSON Lines are refused for ${pattern.source}`, () => refused(text, pattern));
}

test.run();
