// One step of the memory benchmark. Usage: stream.js idle|write|read records|snapshot COMPRESSION FOLDER
import assert from "node:assert/strict";
import { openSnapshot, readRecords, saveSnapshot, writeRecords } from "../dist/files.js";
import { localDirectory } from "../dist/fs.js";

const RECORD_BYTES = 4096;
const COUNT = 2 ** 31 / RECORD_BYTES;

const [step, kind, compression, folder] = process.argv.slice(2);
const directory = localDirectory(folder);

function* records() {
  const words = new Int32Array(RECORD_BYTES / 4);
  for (let index = 0; index < COUNT; index++) {
    // A quarter of each record is noise, so that it shrinks about as token ids do.
    for (let at = 0; at < words.length / 4; at++) words[at] = Math.imul(index * 7919 + at, index + at * 0x9e3779b1);
    yield new Uint8Array(words.buffer);
  }
}

function* elements() {
  for (const data of records()) yield { dtype: "uint8", shape: [RECORD_BYTES], data };
}

async function write() {
  if (kind === "records") await directory.write("data", writeRecords(records(), { compression }));
  else await saveSnapshot(directory, elements(), { compression });
}

async function read() {
  const items =
    kind === "records" ? readRecords(await directory.open("data")) : (await openSnapshot(directory)).elements();
  let count = 0;
  for await (const _ of items) count++;
  assert.equal(count, COUNT);
}

const start = performance.now();
await { write, read }[step]?.();
const speed = (COUNT * RECORD_BYTES) / (performance.now() - start) / 1000;
console.log(JSON.stringify({ peak: (process.resourceUsage().maxRSS * 1024) / 1e6, speed }));
