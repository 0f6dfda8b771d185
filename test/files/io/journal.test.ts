// Each writer fails, and is killed, at every step.
import assert from "node:assert/strict";
import { chmodSync, cpSync, readdirSync, statSync } from "node:fs";
import { join } from "node:path";
import { test } from "uvu";
import { memoryDirectory, writeShards } from "../../../src/files/index.ts";
import { localDirectory } from "../../../src/fs/index.ts";
import { jsonLines, succeeds, tfwire } from "../../support/command.ts";
import { failEachChange, objectStore, stallingDirectory, withoutRename } from "../../support/directories.ts";
import { range } from "../../support/elements.ts";
import { pathsBelow, temporaryFolder } from "../../support/files.ts";
import { frames } from "../../support/records.ts";
import { numbered, readSet } from "../../support/shards.ts";
import { WRITERS } from "../../support/writers.ts";

const hiddenIn = (paths) => [...paths].filter((path) => /(^|\/)\./.test(path));

/** Copies of the folder as a kill would leave it before each change. A dead writer's locks count for nothing. */
async function killedAtEachStep(folder, write) {
  const [directory, copies] = [localDirectory(folder), []];
  const afterCopy =
    (change) =>
    (...args) => {
      copies.push(temporaryFolder());
      cpSync(folder, copies.at(-1), { recursive: true, filter: (path) => !/\.(lock|tmp)$/.test(path) });
      return change(...args);
    };
  const changes = ["write", "rename", "remove"].map((name) => [name, afterCopy(directory[name])]);
  await write({ ...directory, ...Object.fromEntries(changes) });
  return copies;
}

for (const [format, { write, read, isWrittenOnce }] of Object.entries(WRITERS)) {
  const first = async (directory) => isWrittenOnce || write(directory, 1);
  const readAny = (directory) =>
    read(directory).catch((error) => assert.ok(isWrittenOnce && /NOT_FOUND|UNFINISHED/.test(error.code), error));

  /** Gives the version that was left. The next write must succeed, and clear what the last one left. */
  async function checkLeft(directory, pathsIn) {
    const found = await readAny(directory);
    assert.ok([isWrittenOnce ? undefined : 1, 2].includes(found));
    if (isWrittenOnce && found) return found;
    await write(directory, 3);
    assert.deepEqual([await read(directory), hiddenIn(pathsIn())], [3, []]);
    return found;
  }

  for (const [how, wrap] of Object.entries({ renames: (same) => same, copies: withoutRename })) {
    test(`a writer of ${format} that ${how} and fails at any step leaves one version`, async () => {
      async function prepare() {
        const directory = wrap(memoryDirectory());
        await first(directory);
        return directory;
      }
      const left = new Set();
      await failEachChange(
        prepare,
        (directory) => write(directory, 2),
        async (directory, error) => {
          const found = await checkLeft(directory, () => directory.files.keys());
          assert.ok(error || found === 2);
          left.add(found);
        },
      );
      assert.equal(left.size, 2);
    });
  }

  test(`a writer of ${format} that is killed at any step leaves one version, also for the command`, async () => {
    const folder = temporaryFolder();
    await first(localDirectory(folder));
    const left = new Set();
    for (const copy of await killedAtEachStep(folder, (directory) => write(directory, 2))) {
      if (await readAny(localDirectory(copy))) await succeeds(["verify", copy]);
      left.add(await checkLeft(localDirectory(copy), () => pathsBelow(copy)));
    }
    assert.equal(left.size, 2);
  });

  test(`a directory with no lock is refused by the writer of ${format}, unless it has one writer`, async () => {
    const directory = memoryDirectory();
    const refusal = { code: "UNSUPPORTED", message: /singleWriter/ };
    await assert.rejects(write({ ...objectStore(directory), singleWriter: undefined }, 1), refusal);
    assert.equal(directory.files.size, 0);
    await write(objectStore(directory), 1);
    assert.equal(await read(directory), 1);
  });

  if (isWrittenOnce || process.platform === "win32") continue;
  test(`a new version of ${format} keeps the permissions of the old`, async () => {
    const folder = temporaryFolder();
    await write(localDirectory(folder), 1);
    for (const path of pathsBelow(folder)) chmodSync(join(folder, path), 0o600);
    await write(localDirectory(folder), 2);
    assert.deepEqual(
      pathsBelow(folder).filter((path) => (statSync(join(folder, path)).mode & 0o777) !== 0o600),
      [],
    );
  });
}

test("what a killed writer left never stands in for a set that another program wrote since", async () => {
  const { write } = WRITERS["shards of one count"];
  for (const count of [2, 3]) {
    const folder = temporaryFolder();
    await write(localDirectory(folder), 1);
    for (const copy of await killedAtEachStep(folder, (directory) => write(directory, 2))) {
      const directory = localDirectory(copy);
      for (const name of readdirSync(copy)) if (name.startsWith("train")) await directory.remove(name);
      for (const at of range(count))
        await directory.write(`train-0000${at}-of-0000${count}`, [frames(numbered(1, at))]);
      assert.deepEqual(await readSet(directory, "train"), range(count));
    }
  }
});

test("a writer that wakes up after it has lost its lock publishes nothing", async () => {
  const { write, read } = WRITERS["shards of one count"];
  for (const stallsAt of [/-0\.staged/, /-2\.staged/, /journal/, /^train-00001/, /^train-00000/]) {
    const directory = localDirectory(temporaryFolder());
    await write(directory, 1);
    const suspended = stallingDirectory(directory, stallsAt);
    const late = write(suspended, 2);
    await suspended.reached;
    await write({ ...directory, lock: (path) => directory.lock(path, { steal: true }) }, 3);
    suspended.resume();
    await assert.rejects(late);
    assert.equal(await read(directory), 3);
  }
});

// Release 0.1.0 kept all new records in this hidden file while it replaced the shards.
const STAND_IN = ".train-00000-of-00001.new";

for (const [when, shards] of Object.entries({
  "with no shard": {},
  "beside the rest of the old set": { "train-00001-of-00002": numbered(2, 50) },
  "beside a part of the new set": { "train-00001-of-00003": numbered(2, 2), "train-00002-of-00003": numbered(2, 4) },
})) {
  test(`a set that release 0.1.0 left in its hidden file opens ${when}`, async () => {
    const folder = temporaryFolder();
    const directory = localDirectory(folder);
    for (const [name, records] of Object.entries({ ...shards, [STAND_IN]: numbered(6) })) {
      await directory.write(name, [frames(records)]);
    }
    for (const pattern of ["", "train", "train-*", "train@3"]) {
      assert.deepEqual(await readSet(directory, pattern), range(6));
      assert.equal(jsonLines((await tfwire(["cat", join(folder, pattern), "--type", "bytes"])).stdout).length, 6);
    }
    const names = await writeShards(directory, "train", numbered(2), { count: 2 });
    assert.deepEqual(readdirSync(folder).sort(), names);
  });
}

test.run();
