// Each refusal names flags. These tests paste the first that it names, and look at the values.
import assert from "node:assert/strict";
import { test } from "uvu";
import { mended, packed } from "../../support/pack.ts";

const lines = (...rows) => `${rows.join("\n")}\n`;

for (const [name, text, expected, ...flags] of [
  ["two markers", lines("n", 1, "?", "NA", 2), [{ n: [1] }, {}, {}, { n: [2] }]],
  ["a marker that is a country elsewhere", lines("c,n", "NA,1", "DE,NA"), [{ c: ["NA"], n: [1] }, { c: ["DE"] }]],
  ["ids as pandas writes them", lines("id,x", "20000001.0,a", ",b"), [{ id: [20000001], x: ["a"] }, { x: ["b"] }]],
  ["ids with a marker", lines("id", "20000001.0", "NA"), [{ id: [20000001] }, {}]],
  ["ids with NaN", lines("id", 20000001, "nan"), [{ id: [20000001] }, {}]],
  [
    "ids with NaN and infinity",
    lines("id", 20000001, "nan", "inf"),
    [{ id: ["20000001"] }, { id: ["nan"] }, { id: ["inf"] }],
  ],
  ["a large decimal", lines("p", "9999999.99"), [{ p: ["9999999.99"] }]],
  ["a stray word", lines("n", 1, 2, "3o"), [{ n: ["1"] }, { n: ["2"] }, { n: ["3o"] }]],
  [
    "thousands",
    lines("n,x", '"1,234",a', "5,b"),
    [
      { n: [1234], x: ["a"] },
      { n: [5], x: ["b"] },
    ],
  ],
  ["a comma that marks fractions elsewhere", lines("a\tb", "1,234\t0,5"), [{ a: ["1,234"], b: ["0,5"] }]],
  ["thousands beside decimal commas", lines("n;p", "1.234;0,5"), [{ n: [1234], p: [0.5] }]],
  ["a marker in a chosen dtype", lines("n", 1, "?"), [{ n: [1] }, {}], "--dtype", "n=float32"],
  ["a marker in JSON", lines('{"n":1}', '{"n":"NA"}'), [{ n: [1] }, {}]],
  ["NaN among JSON's strings", lines('{"s":"a"}', '{"s":NaN}'), [{ s: ["a"] }, {}]],
  ["a marker in a list", lines('{"n":[1,"NA"]}'), [{ n: ["1", "NA"] }]],
  ["a nested list", lines('{"a":[[1, 2],{"b":null}]}', '{"a":["x"]}'), [{ a: ['[[1, 2],{"b":null}]'] }, { a: ["x"] }]],
]) {
  test(`the error names a way past ${name}`, async () => assert.deepEqual(await mended(text, ...flags), expected));
}

test("one error lists every column in doubt, with flags for them all", async () => {
  const names = [..."abcdefg"];
  const text = lines([...names, "id"], [...names.map(() => 1), "20000001.0"], [...names.map(() => "?"), ""]);
  const [first, second] = await mended(text);
  assert.deepEqual([first.g, first.id, second], [[1], [20000001], {}]);
});

test("whole numbers with a point stay float32, with a warning that names both ways", async () => {
  const text = lines("id,age", "1,36.0", "2,", "3,51.0");
  assert.match((await packed(text)).stderr, /"age" has only whole numbers.*"36.0".*age=int64.*age=float32/);
  assert.equal((await packed(text, "--dtype", "age=float32")).stderr, "");
  assert.equal((await packed(`${text}4,0.5\n`)).stderr, "");
});

test("a plus sign makes numbers beside a minus, and otherwise text with a warning", async () => {
  const signed = await packed(lines("y", "+1", "-1"));
  assert.deepEqual(
    [signed.rows, signed.report.features[0].dtype, signed.stderr],
    [[{ y: ["1"] }, { y: ["-1"] }], "int64", ""],
  );
  const codes = await packed(lines("y", "+1", "+49"));
  assert.deepEqual(codes.rows, [{ y: ["+1"] }, { y: ["+49"] }]);
  assert.match(codes.stderr, /may be a code \(--dtype y=int64/);
});

test("noise and measurements are rounded, and not refused", async () => {
  const { rows, report } = await packed(
    lines("x", "0.99999999", "6.02e23", "6.02214076e23", "1234.9999999999998", "0.10000000149011612"),
  );
  assert.deepEqual([rows.map(({ x }) => x[0]), report.features[0].rounded], [[1, 6.02e23, 6.0221406e23, 1235, 0.1], 2]);
});

test("groups of thousands need no flag beside a fraction", async () => {
  assert.deepEqual((await packed(lines("p", '"1,234.5"', '"2,000"'))).rows, [{ p: [1234.5] }, { p: [2000] }]);
  assert.deepEqual((await packed(lines("p;x", "1.234,5;a"))).rows[0].p, [1234.5]);
});

test.run();
