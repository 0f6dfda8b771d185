import assert from "node:assert/strict";
import { execFileSync, spawnSync } from "node:child_process";
import { readdirSync } from "node:fs";
import { setImmediate as nextTurn } from "node:timers/promises";
import { test } from "uvu";
import { eventWriter, memoryDirectory, readEvents, readScalars } from "../../../src/files/index.ts";
import { localDirectory } from "../../../src/fs/index.ts";
import { tensorFromProto } from "../../../src/index.ts";
import { utf8 } from "../../support/bytes.ts";
import { fileWith } from "../../support/command.ts";
import { DISK_FULL, failEachChange, failingDirectory } from "../../support/directories.ts";
import { readBytes, temporaryFolder } from "../../support/files.ts";
import { drain, toArray } from "../../support/iterate.ts";
import { programOn } from "../../support/killed.ts";
import { PNG } from "../../support/tensors.ts";

const onDisk = () => localDirectory(temporaryFolder());

async function filesOf(directory, run = "") {
  return Promise.all((await directory.list(run)).sort().map((name) => directory.open(run ? `${run}/${name}` : name)));
}

/** The steps in all files, in TensorBoard's order, up to any damage in each. */
async function stepsIn(directory) {
  const read = await Promise.all((await filesOf(directory)).map((file) => drain(readScalars(file))));
  return read.flatMap(({ values }) => values.map(({ step }) => Number(step)));
}

/** The timers that `work` sets. None of them is started. */
function timersSetBy(work) {
  const [{ setTimeout }, timers] = [globalThis, []];
  globalThis.setTimeout = (fire, ms) => void timers.push({ fire, ms });
  try {
    work();
  } finally {
    globalThis.setTimeout = setTimeout;
  }
  return timers;
}

async function logged(log) {
  const directory = memoryDirectory();
  const writer = eventWriter(directory);
  log(writer);
  await writer.close();
  const [, event] = await toArray(readEvents((await filesOf(directory))[0]));
  return event.what.value.value[0];
}

test("eventWriter appends to one file, which starts with its version", async () => {
  const directory = onDisk();
  const writer = eventWriter(directory, { run: "runs/a" });
  writer.scalar("loss", 0.5, 1, { wallTime: 100 });
  await writer.flush();
  writer.scalar("loss", 1e39, 2n ** 60n);
  await writer.close();
  const [file, ...others] = await filesOf(directory, "runs/a");
  assert.deepEqual(others, []);
  assert.match(file.name, /events\.out\.tfevents\./);
  assert.deepEqual((await toArray(readEvents(file)))[0].what, { case: "fileVersion", value: "brain.Event:2" });
  const [first, second] = await toArray(readScalars(file));
  assert.deepEqual(first, { tag: "loss", step: 1n, wallTime: 100, value: 0.5 });
  assert.deepEqual([second.step, second.value], [2n ** 60n, Infinity]);
  assert.ok(Math.abs(second.wallTime - Date.now() / 1000) < 600);
});

test("eventWriter keeps the order of overlapping flushes, with or without append", async () => {
  for (const directory of [onDisk(), memoryDirectory()]) {
    const writer = eventWriter(directory);
    const steps = [...Array(12).keys()];
    const flushes = [];
    for (const step of steps) {
      writer.scalar("x", 0, step);
      flushes.push(writer.flush());
      await nextTurn();
    }
    await Promise.all(flushes);
    assert.deepEqual(await stepsIn(directory), steps);
  }
});

test("histogram counts values into buckets of equal width", async () => {
  const histogramOf = async (values, options?) =>
    (await logged((log) => log.histogram("h", values, 0, options))).value.value;
  const { min, max, num, sum, sumSquares, bucket, bucketLimit } = await histogramOf([0, 1n, 1.5, 4], { buckets: 4 });
  assert.deepEqual([min, max, num, sum, sumSquares], [0, 4, 4, 6.5, 19.25]);
  assert.deepEqual([...bucket], [1, 2, 0, 1]);
  assert.deepEqual([...bucketLimit], [1, 2, 3, 4]);
  assert.deepEqual([...(await histogramOf(Int8Array.of(7, 7))).bucket], [2]);
  assert.equal((await histogramOf([0, 1])).bucket.length, 30);
});

test("histogram counts only finite values, and logs an empty one if there are none", async () => {
  const histogramOf = async (values) =>
    (await logged((log) => log.histogram("h", values, 0, { buckets: 4 }))).value.value;
  const { min, max, num, sum, bucket } = await histogramOf(Float32Array.of(NaN, 1, Infinity, 3, -Infinity));
  assert.deepEqual([min, max, num, sum, [...bucket]], [1, 3, 2, 4, [1, 0, 0, 1]]);
  const none = await histogramOf([NaN]);
  assert.deepEqual([none.num, [...none.bucket]], [0, [0]]);
  const widest = await histogramOf([-Number.MAX_VALUE, 1e300, Number.MAX_VALUE]);
  assert.deepEqual([[...widest.bucket], widest.bucketLimit.every(Number.isFinite)], [[1, 0, 1, 1], true]);
});

test("text and image log what TensorBoard's plugins look for", async () => {
  const text = await logged((log) => log.text("note", "h\u00e9", 0));
  assert.equal(text.metadata.pluginData.pluginName, "text");
  assert.deepEqual(tensorFromProto(text.value.value).data, [utf8("h\u00e9")]);
  const { width, height, colorspace, encodedImageString } = (await logged((log) => log.image("i", PNG, 0))).value.value;
  assert.deepEqual([width, height, colorspace, encodedImageString], [3, 2, 3, PNG]);
});

test("eventWriter takes the size of a JPEG image from its own frame, and not from its thumbnail's", async () => {
  const [thumbnail, table] = ["ffe1000effd8ffc0000b080001000103", "ffc40004aaaa"];
  for (const [frame, channels] of [
    ["ffc0000b080102030401", 1],
    ["ffffc2000b080102030403", 3],
  ]) {
    const jpeg = new Uint8Array(Buffer.from(`ffd8${thumbnail}${table}${frame}011100ffd9`, "hex"));
    const image = (await logged((log) => log.image("i", jpeg, 0))).value.value;
    assert.deepEqual(
      [image.width, image.height, image.colorspace, image.encodedImageString],
      [772, 258, channels, jpeg],
    );
  }
});

test("eventWriter refuses what TensorBoard could not show, at the call", () => {
  const writer = eventWriter(memoryDirectory());
  for (const [log, path] of [
    [() => writer.scalar("x", "1", 0), "value"],
    [() => writer.scalar("", 1, 0), "tag"],
    [() => writer.scalar("x", 1), "step"],
    [() => writer.scalar("x", 1, 0.5), "Event.step"],
    [() => writer.histogram("x", ["1"], 0), "values"],
    [() => writer.histogram("x", [1], 0, { buckets: 0 }), "options.buckets"],
    [() => writer.text("x", 1, 0), "text"],
    [() => writer.image("x", PNG.subarray(1), 0), "image"],
    [() => writer.image("x", Uint8Array.of(0xff, 0xd8, 0xff, 0xe0, 0, 16), 0), "image"],
    [() => eventWriter(memoryDirectory(), { flushMs: -1 }), "options.flushMs"],
  ]) {
    assert.throws(log, { name: "EncodeError", path });
  }
  assert.throws(() => eventWriter(memoryDirectory(), { run: "../up" }), { code: "BAD_PATH" });
  assert.throws(() => eventWriter("logs"), { code: "UNSUPPORTED" });
});

test("eventWriter stores the events of a program that ends without a flush", async () => {
  const folder = temporaryFolder();
  const url = (path) => JSON.stringify(new URL(`../../../src/${path}/index.ts`, import.meta.url));
  const program = `
    import { eventWriter } from ${url("files")};
    import { localDirectory } from ${url("fs")};
    eventWriter(localDirectory(process.argv[1]), { flushMs: 50 }).scalar("x", 0, 7);`;
  execFileSync(process.execPath, ["--import", "tsx", "--input-type=module", "--eval", program, folder]);
  assert.deepEqual(await stepsIn(localDirectory(folder)), [7]);
});

test("eventWriter waits for flush if flushMs is endless, and close ends the logging", async () => {
  for (const flushMs of [Infinity, 2 ** 40]) {
    const directory = memoryDirectory();
    const writer = eventWriter(directory, { flushMs });
    const delays = timersSetBy(() => writer.scalar("x", 0, 1)).map(({ ms }) => ms);
    assert.deepEqual(delays, flushMs === Infinity ? [] : [2 ** 31 - 1]);
    await nextTurn();
    assert.equal(directory.files.size, 0);
    await Promise.all([writer.close(), writer.close()]);
    assert.throws(() => writer.scalar("x", 0, 2), { message: /found a closed one/ });
    assert.deepEqual(await stepsIn(directory), [1]);
  }
});

test("eventWriter throws the failure of an unasked flush at the next event, and loses neither", async () => {
  const directory = memoryDirectory();
  const writer = eventWriter(failingDirectory(directory, 1), { flushMs: 0 });
  timersSetBy(() => writer.scalar("x", 0, 1))[0].fire();
  await nextTurn();
  assert.throws(() => writer.scalar("x", 0, 2), DISK_FULL);
  writer.scalar("x", 0, 3);
  await writer.close();
  assert.deepEqual(await stepsIn(directory), [1, 2, 3]);
});

test("flush keeps its events for the next one, wherever it fails", async () => {
  async function logThree(directory) {
    const writer = eventWriter(directory, { flushMs: Infinity });
    for (const step of [1, 2, 3]) {
      writer.scalar("x", 0, step);
      await writer.flush().catch((error) => assert.equal(error, DISK_FULL));
    }
    await writer.close();
  }
  async function verify(directory, error, { nth, dies, lands }) {
    const steps = await stepsIn(directory);
    assert.equal(error, dies && DISK_FULL);
    // If only the answer to a write was lost, its events are stored twice.
    assert.deepEqual(lands ? [...new Set(steps)] : steps, [1, 2, 3].slice(0, dies ? nth - 1 : 3));
  }
  for (const prepare of [onDisk, memoryDirectory]) assert.equal(await failEachChange(prepare, logThree, verify), 9);
});

test("flush starts a new file after an append that left half a record", async () => {
  const directory = onDisk();
  async function append(path, bytes) {
    await directory.append(path, bytes.subarray(0, 20));
    throw DISK_FULL;
  }
  const writer = eventWriter({ ...directory, append });
  await writer.flush();
  writer.scalar("x", 0, 1);
  await writer.close();
  assert.deepEqual(await stepsIn(directory), [1]);
});

test("a histogram of no values is logged with no counts", async () => {
  const { value } = await logged((writer) => writer.histogram("x", [], 0));
  assert.deepEqual([value.value.num, [...value.value.bucket]], [0, [0]]);
});

test("on disk, overdue events are stored by a loop that never yields", () => {
  const [folder, { now }] = [temporaryFolder(), Date];
  const writer = eventWriter(localDirectory(folder));
  writer.scalar("x", 0, 1);
  Date.now = () => now() + 2001;
  try {
    writer.scalar("x", 0, 2);
  } finally {
    Date.now = now;
  }
  const stored = readBytes(`${folder}/${readdirSync(folder)[0]}`);
  return toArray(readScalars(stored)).then((points) => assert.equal(points.length, 2));
});

test("a program that exits stores its events, or says that it could not and fails", async () => {
  const body = 'files.eventWriter(directory).scalar("x", 1, 7); process.exit();';
  const run = (folder) => spawnSync(process.execPath, programOn(folder, body), { encoding: "utf8" });
  const folder = temporaryFolder();
  assert.deepEqual([run(folder).status, await stepsIn(localDirectory(folder))], [0, [7]]);
  const { status, stderr } = run(fileWith("no folder"));
  assert.deepEqual([status, /events were not stored \(1 in all\)/.test(stderr)], [1, true]);
});

test.run();
