import assert from "node:assert/strict";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { readScalars, writeMessages } from "../../dist/files.js";
import { localDirectory, localFile } from "../../dist/fs.js";
import { Event } from "../../dist/index.js";
import { bestSeconds } from "../tensorflow.js";
import { mapValues } from "../timing.js";

const COUNT = 1_000_000;
const TAGS = 10;
const FILE = "events.out.tfevents.1700000000.bench";

export const title = "A log of a million scalars, read into memory by tag, thousands of scalars a second";
export const rows = ["10 tags, one scalar in each event"];
export const runs = 1;

function* events() {
  yield Event.create({ wallTime: 1.7e9, what: { case: "fileVersion", value: "brain.Event:2" } });
  for (let at = 0; at < COUNT; at++) {
    const value = [{ tag: `train/metric_${at % TAGS}`, value: { case: "simpleValue", value: 1 / (1 + at) } }];
    const step = BigInt(Math.floor(at / TAGS));
    yield Event.create({ wallTime: 1.7e9 + at / 100, step, what: { case: "summary", value: { value } } });
  }
}

export async function measure() {
  const folder = mkdtempSync(join(tmpdir(), "tfwire-"));
  const path = join(folder, FILE);

  async function tfwire() {
    const curves = new Map();
    for await (const point of readScalars(localFile(path))) {
      if (!curves.has(point.tag)) curves.set(point.tag, []);
      curves.get(point.tag).push(point);
    }
    assert.equal(curves.size * curves.get("train/metric_0").length, COUNT);
  }

  try {
    await localDirectory(folder).write(FILE, writeMessages(Event, events()));
    // One round, since TensorBoard's takes long.
    const seconds = await bestSeconds({ tfwire }, "EventAccumulator", { kind: "scalars", path, count: COUNT }, 1);
    return mapValues(seconds, (each) => COUNT / each / 1000);
  } finally {
    rmSync(folder, { recursive: true });
  }
}
