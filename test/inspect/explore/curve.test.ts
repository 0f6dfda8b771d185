import assert from "node:assert/strict";
import { test } from "uvu";
import { Curve } from "../../../src/inspect/explore/curve.ts";
import { compareNames } from "../../../src/inspect/explore/order.ts";

function curveOf(values) {
  const curve = new Curve();
  for (const [step, value] of values.entries()) curve.add(BigInt(step), value);
  return curve;
}

const lineOf = (curve, settings, steps = curve.steps) =>
  curve.line(steps, { smoothing: 0, isLog: false, columns: 100, ...settings });

test("a long curve is thinned, and keeps its ends, its spikes and its NaN", () => {
  const values = Array.from({ length: 100_000 }, (_, step) => 2 + Math.sin(step));
  Object.assign(values, { 12345: 50, 54321: -7, 77777: NaN });
  const { steps, values: kept } = lineOf(curveOf(values), { smoothing: 0.9 });
  assert.ok(steps.length <= 800, `${steps.length} points`);
  for (const step of [0, 12345, 54321, 77777, 99_999]) assert.equal(kept[steps.indexOf(step)], values[step]);
  assert.deepEqual(
    steps,
    steps.toSorted((a, b) => a - b),
  );
});

test("on a log scale, the least value that can be drawn is kept too", () => {
  assert.deepEqual(
    lineOf(curveOf([5, 4, -1, 0.001, 4, 9, 5, 5]), { isLog: true, columns: 1 }).values,
    [5, -1, 0.001, 9, 5, 5],
  );
});

test("a range of steps gives all its points, and one beyond either end", () => {
  assert.deepEqual(lineOf(curveOf(new Array(1000).fill(1)), {}, { min: 10.5, max: 13.5 }).steps, [10, 11, 12, 13, 14]);
  assert.deepEqual(lineOf(curveOf([7])).values, [7]);
});

test("smoothing is a moving average without a bias towards 0, which follows new points", () => {
  const curve = curveOf([3, NaN, 6]);
  assert.deepEqual(lineOf(curve, { smoothing: 0.5 }).smoothed, [3, NaN, (0.25 * 3 + 0.5 * 6) / 0.75]);
  curve.add(2n, 3);
  assert.deepEqual([lineOf(curve, { smoothing: 0.5 }).smoothed, curve.discarded], [[3, NaN, 3], 1]);
});

test("names are ordered by the numbers in them", () => {
  const names = ["lr-0.03", "lr-0.1", "run", "run-9", "run-10", "run-10/eval"];
  assert.deepEqual(names.toReversed().sort(compareNames), names);
});

test.run();
