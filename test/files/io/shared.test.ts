import assert from "node:assert/strict";
import { test } from "uvu";
import { shared } from "../../../src/files/io/concurrency.ts";
import { BROKEN } from "../../support/sources.ts";

/** Shared work whose `runs` the test settles. */
function held(options) {
  const runs = [];
  const get = shared(
    (_, { signal }) => new Promise((resolve, reject) => runs.push({ resolve, reject, signal })),
    options,
  );
  return { get, runs };
}

test("calls with one key share a run, whose result is kept unless it says otherwise", async () => {
  for (const keeps of [true, false]) {
    const { get, runs } = held({ keeps });
    const results = Promise.all([get("a"), get("a"), get("b")]);
    for (const [at, run] of runs.entries()) run.resolve(at);
    assert.deepEqual(await results, [0, 0, 1]);
    get("a");
    assert.equal(runs.length, keeps ? 2 : 3);
  }
});

test("a failure reaches all who wait, and is then forgotten", async () => {
  const { get, runs } = held();
  const failing = [get("a"), get("a")].map((result) => assert.rejects(result, BROKEN));
  runs[0].reject(BROKEN);
  await Promise.all(failing);
  const again = get("a");
  runs[1].resolve(1);
  assert.equal(await again, 1);
});

test("an abort ends one caller's wait, and the last one ends the run", async () => {
  const { get, runs } = held();
  const stops = [new AbortController(), new AbortController()];
  const waits = stops.map(({ signal }) => get("a", { signal }));
  for (const [at, stop] of stops.entries()) {
    stop.abort();
    await assert.rejects(waits[at], { name: "AbortError" });
    assert.equal(runs[0].signal.aborted, at === 1);
  }
});

test.run();
