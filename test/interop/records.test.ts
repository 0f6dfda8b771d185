import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "uvu";
import { readRecords, writeRecords } from "../../src/files/index.ts";
import { localFile } from "../../src/fs/index.ts";
import { toHex, utf8 } from "../support/bytes.ts";
import { temporaryFolder } from "../support/files.ts";
import { streamBytes, toArray } from "../support/iterate.ts";
import { randomBelow, randomBytes } from "../support/random.ts";
import { blobJson } from "../support/tensor-json.ts";
import { runPython } from "./python.ts";

const below = randomBelow();
const folder = temporaryFolder();
const CONTENTS = {
  "no records": [],
  "short records": Array.from({ length: 5000 }, (_, index) => utf8(`record ${index}`.repeat(index % 4))),
  "long records": [utf8("ab".repeat(400_000)), utf8("c"), new Uint8Array(262_145)],
  "incompressible records": [randomBytes(700_000), randomBytes(262_144, below)],
};
const written = ["", "GZIP", "ZLIB", "SNAPPY"].flatMap((compression) =>
  Object.keys(CONTENTS).map((name) => ({ name, compression, path: join(folder, name + compression) })),
);
const FLUSHED = Array.from({ length: 60 }, (_, index) =>
  index % 2 ? randomBytes(below(3000), below) : utf8("ab".repeat(below(300))),
);
const flushed = ["GZIP", "ZLIB"].map((compression) => ({ compression, path: join(folder, compression) }));
let answers = [];

test.before(async () => {
  for (const { name, compression, path } of written) {
    writeFileSync(path, await streamBytes(writeRecords(CONTENTS[name], { compression })));
  }
  answers = runPython("records.py", {
    read: written.map(({ path, compression }) => ({ path, compression })),
    flush: flushed.map((file) => ({ ...file, records: FLUSHED.map(toHex) })),
  });
});

for (const [index, { name, compression }] of written.entries()) {
  test(`TensorFlow reads ${name} written with ${compression || "no compression"}`, () => {
    assert.deepEqual(answers[index], { records: CONTENTS[name].map(blobJson) });
  });
}

for (const { compression, path } of flushed) {
  test(`readRecords reads ${compression} files that TensorFlow has flushed and not closed`, async () => {
    for (let count = 0; count <= FLUSHED.length; count++) {
      assert.deepEqual(await toArray(readRecords(localFile(`${path}.${count}`))), FLUSHED.slice(0, count));
    }
  });
}

test.run();
