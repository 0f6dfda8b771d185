// Writers, readers and failures of each format, interleaved at every call to the directory.
import assert from "node:assert/strict";
import fc from "fast-check";
import { test } from "uvu";
import {
  eventWriter,
  memoryDirectory,
  openCheckpoint,
  openMemmapped,
  openSnapshot,
  readScalars,
  saveSnapshot,
  snapshotDataset,
  writeCheckpoint,
  writeMemmapped,
} from "../../../src/files/index.ts";
import { DISK_FULL, objectStore, withoutRename } from "../../support/directories.ts";
import { int64, numberOf, range } from "../../support/elements.ts";
import { interleaved } from "../../support/interleaving.ts";
import { drain, toArray } from "../../support/iterate.ts";
import { check, randomBelow } from "../../support/random.ts";
import { BROKEN, thenBreaks } from "../../support/sources.ts";

const RUNS = Number(process.env.TEST_RUNS ?? 42);

/** Version `id` holds numbers from `100 * id`. Versions differ in length and, as elements, in their key. */
const numbersOf = (id) => range(2 + (id % 3), 100 * id);
const elementsOf = (id) => numbersOf(id).map((number) => ({ [`key${id % 2}`]: int64(number) }));
const inputOf = (id, breaksAt) => (breaksAt < 3 ? thenBreaks(elementsOf(id).slice(0, breaksAt)) : elementsOf(id));
const namedOf = (id) => numbersOf(id).map((number, at) => [`n${at}`, int64(number)]);

async function* numbersIn(elements) {
  for await (const element of elements) {
    const number = numberOf(Object.values(element)[0]);
    assert.deepEqual(Object.keys(element), [`key${Math.floor(number / 100) % 2}`]);
    yield number;
  }
}

async function* readSnapshot(directory) {
  yield* numbersIn((await openSnapshot(directory)).elements());
}

const FORMATS = {
  "a saved dataset": {
    write: (directory, id, breaksAt) => saveSnapshot(directory, inputOf(id, breaksAt)),
    read: readSnapshot,
  },
  "a distributed snapshot": {
    write: (directory, id, breaksAt) =>
      saveSnapshot(directory, inputOf(id, breaksAt), { flavor: "distributed", chunkSizeBytes: 1 }),
    read: readSnapshot,
    isWrittenOnce: true,
  },
  "a named snapshot": {
    write: (directory, id, breaksAt) =>
      toArray(
        snapshotDataset(inputOf(id, breaksAt), directory, { snapshotName: "n", mode: "write", shardSizeBytes: 1 }),
      ),
    read: readSnapshot,
  },
  "a checkpoint": {
    write: (directory, id) => writeCheckpoint(directory, "model", namedOf(id)),
    async *read(directory) {
      const checkpoint = await openCheckpoint(directory, "model");
      for (const key of checkpoint.entries.keys()) yield numberOf(await checkpoint.read(key));
    },
  },
  "a memmapped package": {
    write: (directory, id) => directory.write("package", [writeMemmapped(namedOf(id))]),
    async *read(directory) {
      const file = await directory.open("package");
      if (!file) throw Object.assign(new Error("There is no package."), { code: "NOT_FOUND" });
      const opened = await openMemmapped(file);
      for (const name of opened.names) yield Number(new BigInt64Array((await opened.region(name)).slice().buffer)[0]);
    },
  },
};

const faults = fc.record({
  failsAt: fc.oneof(fc.constant(Infinity), fc.integer({ min: 1, max: 6 }), fc.integer({ min: 1, max: 30 })),
  dies: fc.boolean(),
  lands: fc.boolean(),
  breaksAt: fc.integer({ min: 0, max: 9 }),
});
const several = (each) => fc.array(each, { minLength: 2, maxLength: 3 });

/** The version that a reader met. It must have yielded that one whole, or its start and then one of these errors. */
function versionRead({ values, error }, codes) {
  if (error && !codes.includes(error.code)) throw error;
  const id = Math.floor(values[0] / 100);
  assert.deepEqual(values, error ? numbersOf(id).slice(0, values.length) : numbersOf(id));
  return error ? undefined : id;
}

async function overlap({ write, read, isWrittenOnce }, { seed, hasEarlier, canRename, writers }) {
  const wrap = canRename ? (same) => same : withoutRename;
  const directory = memoryDirectory();
  if (hasEarlier) await write(directory, 0);
  const lacks = hasEarlier ? [] : ["NOT_FOUND", "UNFINISHED"];
  async function reader(own) {
    for (let pass = 0; pass < 3; pass++) versionRead(await drain(read(own)), ["CHANGED", ...lacks]);
  }
  const outcomes = await interleaved(randomBelow(seed), (through) => [
    ...writers.map((fault, at) => write(through(wrap(directory), fault), at + 1, fault.breaksAt)),
    reader(through(directory)),
  ]);
  const reading = outcomes.pop();
  if (reading.reason) throw reading.reason;
  const refusals = isWrittenOnce ? ["CONFLICT", "EXISTS"] : ["CONFLICT"];
  for (const { reason } of outcomes) {
    if (reason && reason !== DISK_FULL && reason !== BROKEN && !refusals.includes(reason.code)) throw reason;
  }
  const successes = outcomes.flatMap(({ status }, at) => (status === "fulfilled" ? at + 1 : []));
  const left = versionRead(await drain(read(directory)), successes.length > 0 ? [] : lacks);
  if (successes.length > 0) assert.notEqual(left, 0);
  if (isWrittenOnce && successes.length > 0) assert.deepEqual(successes, [left]);
  if (isWrittenOnce && left !== undefined) return successes;
  // Whatever is left blocks nobody.
  await write(wrap(directory), 7);
  assert.equal(versionRead(await drain(read(directory)), []), 7);
  return successes;
}

for (const [name, format] of Object.entries(FORMATS)) {
  const scene = (writer) =>
    fc.record({
      seed: fc.nat(),
      canRename: fc.boolean(),
      hasEarlier: format.isWrittenOnce ? fc.constant(false) : fc.boolean(),
      writers: several(writer),
    });

  test(`overlapping writers of ${name} leave one whole version and readers mix none, wherever they fail`, () =>
    check(
      fc.asyncProperty(scene(faults), async (each) => void (await overlap(format, each))),
      RUNS,
    ));

  test(`of overlapping writers of ${name} that meet no failure, one succeeds`, () =>
    check(
      fc.asyncProperty(scene(fc.constant({})), async (each) => (await overlap(format, each)).length > 0),
      RUNS / 3,
    ));

  test(`${name} can be written to a store that has one writer at a time`, async () => {
    const directory = memoryDirectory();
    await format.write(objectStore(directory), 1);
    assert.equal(versionRead(await drain(format.read(directory)), []), 1);
  });
}

test("overlapping event writers each keep their events whole and in order, wherever they fail", () =>
  check(
    fc.asyncProperty(fc.nat(), several(faults), async (seed, writers) => {
      const directory = memoryDirectory();
      async function log(own, tag) {
        const writer = eventWriter(own, { flushMs: Infinity });
        for (const step of range(3)) {
          writer.scalar(tag, 0, step);
          await writer.flush().catch((error) => assert.equal(error, DISK_FULL));
        }
        await writer.close();
      }
      async function stepsOf(own, wanted) {
        const steps = new Set();
        for (const name of (await own.list("")).sort()) {
          for await (const { tag, step } of readScalars(await own.open(name)))
            if (tag === wanted) steps.add(Number(step));
        }
        assert.deepEqual([...steps], range(steps.size));
        return steps.size;
      }
      const outcomes = await interleaved(randomBelow(seed), (through) => [
        ...writers.map((fault, at) => log(through(directory, fault), `tag${at}`)),
        stepsOf(through(directory), "tag0"),
      ]);
      assert.equal(outcomes.pop().reason, undefined);
      for (const [at, { reason }] of outcomes.entries()) {
        const count = await stepsOf(directory, `tag${at}`);
        assert.equal(reason ?? count, reason ? DISK_FULL : 3);
      }
    }),
    RUNS,
  ));

test.run();
