import assert from "node:assert/strict";
import { readdirSync, writeFileSync } from "node:fs";
import { constants, deflateSync, gzipSync } from "node:zlib";
import { test } from "uvu";
import { readRecords } from "../../src/files/index.ts";
import { localDirectory, localFile } from "../../src/fs/index.ts";
import { join, utf8 } from "../support/bytes.ts";
import { temporaryFolder } from "../support/files.ts";
import { drain, toArray } from "../support/iterate.ts";
import { randomBytes } from "../support/random.ts";
import { frames } from "../support/records.ts";

const NOISE = randomBytes(1_200_000).map((byte) => byte & 15);
const RECORDS = Array.from({ length: 120 }, (_, at) => NOISE.slice(10_000 * at, 10_000 * (at + 1)));
const PLAIN = frames(RECORDS);
const flip = (bytes, at) => Uint8Array.from(bytes).with(at, bytes.at(at) ^ 0x55);

function onDisk(bytes) {
  const path = `${temporaryFolder()}/file`;
  writeFileSync(path, bytes);
  return localFile(path);
}

async function outcome(source, options) {
  const { values, error } = await drain(readRecords(source, options));
  return [Buffer.concat(values), error?.code, error?.reason, error?.record, error?.offset];
}

for (const [format, compress] of Object.entries({ GZIP: gzipSync, ZLIB: deflateSync })) {
  const sound = compress(PLAIN);
  for (const [what, bytes, isSound] of [
    ["a sound file", sound, true],
    ["two members", join(compress(PLAIN.subarray(0, 500_001)), compress(PLAIN.subarray(500_001))), true],
    ["a file that was flushed and not closed", compress(PLAIN, { finishFlush: constants.Z_SYNC_FLUSH }), true],
    ["a cut", sound.subarray(0, 400_000)],
    ["a cut trailer", sound.subarray(0, -2)],
    ["a changed byte", flip(sound, 400_000)],
    ["a changed trailer", flip(sound, -1)],
    ["zeros at the end", join(sound, new Uint8Array(20))],
    ["text at the end", join(sound, utf8("and something else"))],
    ["a damaged record", compress(flip(PLAIN, 700_000))],
  ]) {
    test(`${format} on disk gives the records and the error that it does in memory: ${what}`, async () => {
      for (const options of [{}, { offset: 10_016 * 7 }]) {
        const expected = await outcome(bytes, options);
        assert.deepEqual(await outcome(onDisk(bytes), options), expected);
        assert.equal(expected[1] === undefined, isSound === true);
      }
    });
  }
}

test("a file that a directory opened is inflated on a thread too, and is closed when the loop is left", async () => {
  const directory = localDirectory(temporaryFolder());
  await directory.write("file", [gzipSync(PLAIN)]);
  const file = await directory.open("file");
  const formats = [];
  const watched = {
    ...file,
    zlib: { inflate: (stored, format) => formats.push(format) && file.zlib.inflate(stored, format) },
  };
  assert.deepEqual([await toArray(readRecords(watched)), formats], [RECORDS, ["GZIP"]]);
  if (process.platform === "win32") return;
  const before = readdirSync("/dev/fd").length;
  for await (const _ of readRecords(file)) break;
  assert.equal(readdirSync("/dev/fd").length, before);
});

test("a wrapper that spreads a file is not bypassed", async () => {
  const file = onDisk(gzipSync(PLAIN).map((byte) => ~byte));
  const read = async (offset, length) => (await file.read(offset, length)).map((byte) => ~byte);
  for (const growing of [false, true]) {
    assert.deepEqual(await toArray(readRecords({ ...file, read, stream: undefined }, { growing })), RECORDS);
  }
});

test.run();
