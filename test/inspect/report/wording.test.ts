import assert from "node:assert/strict";
import { test } from "uvu";
import { alignColumns, pathWord, shellWord } from "../../../src/cli/output/text.ts";
import { shorten, sizeText } from "../../../src/inspect/wording.ts";

test("sizeText keeps three digits, and moves to the next unit where they round up", () => {
  assert.deepEqual([0, 999, 1000, 1536, 999_499, 999_500, 2.5e9].map(sizeText), [
    "0 B",
    "999 B",
    "1 kB",
    "1.54 kB",
    "999 kB",
    "1 MB",
    "2.5 GB",
  ]);
});

test("shellWord quotes all that a shell would act on", () => {
  assert.deepEqual(["dense/kernel:0", "a b", "$(x)", "it's"].map(shellWord), [
    "dense/kernel:0",
    "'a b'",
    "'$(x)'",
    "'it'\\''s'",
  ]);
});

test("shorten keeps both ends, and no half of a character", () => {
  assert.equal(shorten("abcdefghij", 7), "abc…hij");
  assert.ok(shorten("😀".repeat(10), 7).isWellFormed());
});

test("alignColumns counts wide characters twice and accents not at all", () => {
  const rows = [
    ["名前", "1"],
    ["e\u0301", "22"],
  ];
  assert.deepEqual(alignColumns(rows, [false, true]), ["  名前   1", "  e\u0301     22"]);
});

test("pathWord keeps a path from passing for a flag", () => {
  assert.deepEqual(["-x", "-", "a-b"].map(pathWord), ["./-x", "-", "a-b"]);
});

test.run();
