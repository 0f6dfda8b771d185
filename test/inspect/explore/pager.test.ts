import assert from "node:assert/strict";
import fc from "fast-check";
import { test } from "uvu";
import { Pager } from "../../../src/inspect/explore/pager.ts";
import { TASK } from "../../support/explorer.ts";
import { check } from "../../support/random.ts";

/** The numbers below `total`, ten to a batch, with a mark at each hundred. */
function counting(total, { size = 1, onBatch = (_start) => {} } = {}) {
  return new Pager(async function* (from = 0) {
    for (let start = from; start < total; start += 10) {
      onBatch(start);
      const mark = start % 100 === 0 ? start : undefined;
      yield { count: Math.min(10, total - start), take: (at) => ({ number: start + at, size }), mark };
    }
  });
}

const numbersOf = ({ items }) => items.map(({ number }) => number);
const range = (start, end) => Array.from({ length: end - start }, (_, at) => start + at);

test("pages and items are right in any order, also when all are asked for at once", () =>
  check(
    fc.asyncProperty(fc.nat(400), fc.array(fc.nat(450), { maxLength: 8 }), async (total, starts) => {
      const pager = counting(total);
      const pages = await Promise.all(starts.map((start) => pager.page(start, TASK)));
      for (const [at, start] of starts.entries()) {
        const first = start < total ? start : Math.max(0, Math.ceil(total / 25) - 1) * 25;
        assert.deepEqual(numbersOf(pages[at]), range(first, Math.min(total, first + 25)));
        if (first + 25 >= total) assert.equal(pages[at].total, total);
        assert.equal((await pager.item(start, TASK)).item?.number, start < total ? start : undefined);
      }
    }),
  ));

test("paging on reads each batch once, and a jump back starts at the nearest mark", async () => {
  const read = [];
  const pager = counting(10_000, { onBatch: (start) => read.push(start) });
  for (const start of [0, 25, 50]) await pager.page(start, TASK);
  assert.deepEqual(read.splice(0), [0, 10, 20, 30, 40, 50, 60, 70]);
  assert.equal(await pager.count(TASK), 10_000);
  read.length = 0;
  await pager.page(5020, TASK);
  assert.deepEqual(read, [5000, 5010, 5020, 5030, 5040]);
});

test("large items make short pages, and the last still ends with the last item", async () => {
  const pager = counting(20, { size: 2 ** 23 });
  assert.deepEqual(numbersOf(await pager.page(0, TASK)), [0, 1, 2, 3]);
  assert.deepEqual(numbersOf(await pager.page(Infinity, TASK)), [16, 17, 18, 19]);
  assert.equal((await pager.item(9, TASK)).item.number, 9);
});

test("after a jump that is given up, or a read that fails, it goes on and knows no false total", async () => {
  const stop = new AbortController();
  let fails = true;
  function onBatch(start) {
    if (start === 500) stop.abort();
    if (start === 800 && fails) throw new Error("the connection broke");
  }
  const pager = counting(1000, { onBatch });
  await assert.rejects(pager.page(Infinity, { ...TASK, signal: stop.signal }), { name: "AbortError" });
  await assert.rejects(pager.count(TASK), /broke/);
  fails = false;
  assert.equal(await pager.count(TASK), 1000);
});

test.run();
