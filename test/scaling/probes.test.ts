// The check of growth must itself be able to fail.
import assert from "node:assert/strict";
import { test } from "uvu";
import { assertLinear } from "../support/scaling.ts";

function nestedLoops(size) {
  let sum = 0;
  for (let i = 0; i < size; i++) for (let j = 0; j < i; j++) sum += j;
  return sum;
}

function repeatedCopies(size) {
  const bytes = new Uint8Array(size);
  for (let i = 0; i < size; i++) bytes.slice(0, i);
}

for (const [unit, run] of [
  ["blocks", nestedLoops],
  ["items", repeatedCopies],
  ["bytes", (size) => new Uint8Array(4 * size ** 2)],
]) {
  test(`quadratic growth in ${unit} is caught`, () => assert.rejects(assertLinear(300, Number, run), new RegExp(unit)));
}

test.run();
