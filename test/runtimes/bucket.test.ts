// bucketDirectory inside workerd, on Miniflare's R2.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "uvu";
import { bundle } from "./setup.ts";

const script = readFileSync(await bundle("bucket"), "utf8");

async function run(job) {
  const { Miniflare } = await import("miniflare");
  const worker = new Miniflare({
    modules: true,
    script,
    r2Buckets: ["BUCKET"],
    cf: false,
    compatibilityDate: "2024-01-01",
  });
  try {
    const response = await worker.dispatchFetch(`http://localhost/${job}`);
    const text = await response.text();
    assert.equal(response.status, 200, text);
    return JSON.parse(text);
  } finally {
    await worker.dispose();
  }
}

test("a Worker writes 32 MB of records to R2, and reads them back in two calls", async () => {
  assert.deepEqual(await run("stream"), { calls: 2, count: 8192, wrong: 0 });
});

test("of two racing writers one succeeds, and only its whole set is left", async () => {
  const { outcomes, fills, keys } = await run("race");
  const [winner, loser] = outcomes.toSorted();
  assert.deepEqual([loser, fills, keys], ["CONFLICT", Array(12).fill(winner), winner]);
});

test("an opened object gives one version", async () => {
  assert.deepEqual(await run("change"), { part: [1, 1], later: "CHANGED" });
});

test("a listing goes through its pages", async () => {
  assert.equal(await run("list"), 1001);
});

test.run();
