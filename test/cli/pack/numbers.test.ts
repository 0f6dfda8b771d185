import assert from "node:assert/strict";
import { test } from "uvu";
import { packed } from "../../support/pack.ts";
import { randomBelow } from "../../support/random.ts";

const below = randomBelow();
const pick = (list) => list[below(list.length)];
const digits = (count) => Array.from({ length: count }, () => below(10)).join("");
const sign = () => pick(["", "", "-", "+"]);

async function valuesOf(texts, dtype, ...flags) {
  const { rows } = await packed(
    `x;y\n${texts.map((text) => `${text};a\n`).join("")}`,
    "--dtype",
    `x=${dtype}`,
    ...flags,
  );
  return rows.map(({ x }) => x[0]);
}

test("any decimal becomes the float32 that Number gives, with either mark", async () => {
  const texts = Array.from({ length: 5000 }, () => {
    const exponent = pick(["", "", "", `e${below(10)}`, `E-${below(50)}`, `e+0${below(9)}`]);
    return `${sign()}${digits(1 + below(pick([3, 8, 20])))}${pick(["", `.${digits(below(pick([4, 25])))}`])}${exponent}`;
  });
  // The middle of two floats, and its neighbours.
  texts.push("1.000000059604644775390625", "1.00000005960464500", "1.00000005960464450", ".5", "-.5e1", "-0", "-0.0");
  const expected = texts.map((text) => Math.fround(Number(text)));
  assert.deepEqual((await valuesOf(texts, "float32", "--decimal", ".")).map(Math.fround), expected);
  const withCommas = texts.map((text) => text.replace(".", ","));
  assert.deepEqual((await valuesOf(withCommas, "float32", "--decimal", ",")).map(Math.fround), expected);
});

test("any whole number keeps every digit, however it is written", async () => {
  const numbers = Array.from({ length: 3000 }, () => BigInt(sign() + digits(1 + below(18))));
  numbers.push(2n ** 63n - 1n, -(2n ** 63n), 2n ** 53n + 1n, 2n ** 32n, -(2n ** 31n) - 1n);
  const forms = [
    String,
    (n) => `${n}.0`,
    (n) => `${n}.`,
    (n) => ` ${n}\u00a0`,
    (n) => `${n}0e-1`,
    (n) => n.toLocaleString("en-US"),
  ];
  const texts = [...numbers.map((number) => pick(forms)(number)), "1e18", ".5e1", "0e99"];
  const expected = [...numbers, 10n ** 18n, 5n, 0n].map(String);
  assert.deepEqual(await valuesOf(texts, "int64", "--decimal", "."), expected);
});

test.run();
