import assert from "node:assert/strict";
import { test } from "uvu";
import { packed, refused } from "../../support/pack.ts";

const columnOf = (cells) => `x,y\n${cells.map((cell) => `"${cell}",a\n`).join("")}`;

for (const [cells, dtype, values, ...flags] of [
  [["1", " -2 ", " "], "int64", ["1", "-2", undefined]],
  [["9223372036854775807"], "int64", ["9223372036854775807"]],
  [["1", ".5", "1e3", "-inf", "nan"], "float32", [1, 0.5, 1000, "-Infinity", "NaN"]],
  [["TRUE", "false"], "int64", ["1", "0"]],
  [["12", "007"], "string", ["12", "007"]],
  [["+4930123"], "string", ["+4930123"]],
  [["1", "9223372036854775808"], "string", ["1", "9223372036854775808"]],
  [["1", "A/5", "2024-01-02"], "string", ["1", "A/5", "2024-01-02"]],
  [["NA", "DE"], "string", ["NA", "DE"]],
  [["1", "NA"], "int64", ["1", undefined], "--missing", "NA"],
  [["007", "3.0"], "int64", ["7", "3"], "--dtype", "x=INT64"],
  [["1.50"], "string", ["1.50"], "--dtype", "x=string"],
  [["16777217"], "float32", [16777216], "--dtype", "x=float32"],
]) {
  test(`the cells ${cells.join(" ")} are ${dtype} ${flags.join(" ")}`, async () => {
    const { report, rows, stderr } = await packed(columnOf(cells), ...flags);
    assert.deepEqual([report.features[0].dtype, rows.map(({ x }) => x?.[0]), stderr], [dtype, values, ""]);
  });
}

test("the last row of a long file still counts in the choice", async () => {
  const { report } = await packed(columnOf([...Array(30_000).fill("123456"), "007"]));
  assert.deepEqual(
    [report.features[0].dtype, report.features[0].reason],
    ["string", 'line 30002 has "007", which is kept as written'],
  );
});

test("lost digits are counted, with a warning", async () => {
  const { report, stderr } = await packed(columnOf(["0.1", "0.123456789", "3.141592653589793"]));
  assert.equal(report.features[0].rounded, 2);
  assert.match(stderr, /rounded 2 numbers of "x": 0.123456789 on line 3 became 0.12345679/);
});

for (const [cells, pattern, ...flags] of [
  [["0.5", "16777217"], /line 3, column 1 \("x"\): .*would become 16777216/],
  [["0.5", "123456790"], /would become 123456792/],
  [["1700000000.25"], /would become 1700000000 /],
  [["1e-60"], /would become 0/],
  [["1e60"], /expected float32/, "--dtype", "x=float32"],
  [["1.5"], /expected int64, found "1.5"/, "--dtype", "x=int64"],
  [["1", "N/A"], /found "N\/A" .*--missing=N\/A/],
  [["1,234"], /found "1,234" .*--decimal/],
  [["１２"], /expected a plain number/],
  [["1", "2", "about 3"], /found "about 3"/],
  [["12%", "7%"], /expected a plain number/],
  [[..."123456789", "1o"], /line 11, column 1 \("x"\): expected a plain number, found "1o"/],
]) {
  test(`a column is refused for ${pattern.source}`, () => refused(columnOf(cells), pattern, ...flags));
}

test.run();
