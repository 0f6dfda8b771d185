import assert from "node:assert/strict";
import { test } from "uvu";
import { TextBytes } from "../../../src/cli/output/bytes.ts";
import { stringify } from "../../../src/reflect/json/stringify.ts";
import { shortestFloat } from "../../../src/reflect/numbers.ts";
import { randomBelow, randomBytes } from "../../support/random.ts";

const below = randomBelow();
const out = new TextBytes();

test("a float is written as its shortest text", () => {
  const any = new Float32Array(randomBytes(80_000, below).buffer).filter(Number.isFinite);
  const short = Float32Array.from({ length: 20_000 }, () => below(10 ** below(8)) / 10 ** below(9));
  for (const value of [...any, ...short, ...Float32Array.of(0, -0, 1e-4, 999999.94, 1e6, 0.99999994, 9.9999995e-5)]) {
    const text = stringify(shortestFloat(value));
    out.float(value, false);
    assert.equal(out.cut(0), text);
    out.float(value, true);
    assert.equal(out.cut(0), /[.e]/.test(text) ? text : `${text}.0`);
  }
});

test("an integer is written with every digit", () => {
  const any = new BigInt64Array(randomBytes(80_000, below).buffer).map((value) => value >> BigInt(below(64)));
  for (const value of [...any, 10n ** 9n, 10n ** 15n - 1n, -(2n ** 63n), 2n ** 53n, 2n ** 31n, 1n - 2n ** 53n]) {
    out.int64(...new Int32Array(BigInt64Array.of(value).buffer));
    assert.equal(out.cut(0), String(value));
  }
});

test.run();
