import assert from "node:assert/strict";
import { test } from "uvu";
import { chartLines } from "../../../src/cli/scalars/chart.ts";

const pointsOf = (values, stepAt = (at) => at) => values.map((value, at) => ({ step: BigInt(stepAt(at)), value }));
const plotOf = (points) =>
  chartLines(points, 30)
    .slice(0, -2)
    .map((line) => line.slice(13));

test("chartLines draws a falling line from the top left to the bottom right", () => {
  const lines = chartLines(
    pointsOf([8, 0], (at) => 1000 * at),
    30,
  );
  assert.deepEqual(
    [lines[0], lines[7], lines[9]],
    ["          8 ┤⠑⢄", "          0 ┤              ⠑⢄", "             step 0     1,000"],
  );
});

test("chartLines draws a constant as one row, even if every step is the same", () => {
  for (const points of [pointsOf([1, 1]), pointsOf([1, 1], () => 0)])
    assert.deepEqual(plotOf(points), ["⠤".repeat(16)]);
});

test("chartLines leaves a gap at a value that is not finite", () => {
  assert.match(plotOf(pointsOf([1, 1, Number.NaN, 1, 1]))[0], /^\S+ +\S+$/);
  assert.deepEqual(chartLines(pointsOf([Number.NaN, Number.POSITIVE_INFINITY]), 30), []);
});

test("chartLines spans the whole range of doubles", () => {
  assert.deepEqual(plotOf(pointsOf([Number.MAX_VALUE, -Number.MAX_VALUE])), plotOf(pointsOf([1, 0])));
});

test.run();
