import assert from "node:assert/strict";
import { test } from "uvu";
import { Example, exampleFrom } from "../../../src/index.ts";
import { inspect } from "../../../src/inspect/index.ts";
import { fileWith, recordsOf, succeeds } from "../../support/command.ts";

const statisticsOf = async (rows) =>
  (await inspect(await recordsOf(rows.map((row) => Example.encode(exampleFrom(row)))))).statistics;

test("each feature has its share of records, and its range or its commonest strings", async () => {
  const rows = [
    { f: [0.1, Number.NaN], i: 2n ** 63n - 1n, s: ["b", "a"] },
    { f: 4, s: ["b", Uint8Array.of(255)] },
  ];
  assert.deepEqual(await statisticsOf(rows), [
    { name: "f", share: 1, min: 0.1, mean: (Math.fround(0.1) + 4) / 2, max: 4, notFinite: 1 },
    { name: "i", share: 0.5, min: "9223372036854775807", mean: 2 ** 63, max: "9223372036854775807" },
    {
      name: "s",
      share: 1,
      commonest: [
        { value: "b", count: 2 },
        { value: "a", count: 1 },
      ],
    },
  ]);
});

test("a common string is found among many rare ones, and its count is marked as a lower bound", async () => {
  const rows = Array.from({ length: 5000 }, (_, at) => ({ s: at >= 4000 && at % 2 ? "late" : `id ${at}` }));
  const [{ commonest }] = await statisticsOf(rows);
  assert.deepEqual(
    commonest.map(({ value }) => value),
    ["late"],
  );
  assert.ok(commonest[0].atLeast <= 500 && commonest[0].atLeast >= 500 - 5000 / 257);
});

test("the mean that the command prints lies between the least and the most", async () => {
  const records = [1700000061000n, 1700000063000n].map((time) => Example.encode(exampleFrom({ time })));
  const { stdout } = await succeeds(["inspect", fileWith(await recordsOf(records))]);
  assert.match(stdout.replaceAll(",", ""), /1700000061000 +1700000062000 +1700000063000/);
});

test.run();
