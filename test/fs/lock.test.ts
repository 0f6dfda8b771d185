import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { readdirSync, renameSync, utimesSync } from "node:fs";
import { join } from "node:path";
import { test } from "uvu";
import { localDirectory } from "../../src/fs/index.ts";
import { temporaryFolder } from "../support/files.ts";
import { programOn } from "../support/killed.ts";

test("a lock holds against other processes, and ends when its own is killed, whose files then go", async () => {
  const folder = temporaryFolder();
  const body = `
    await directory.lock("x");
    await directory.write("x", (async function* () {
      console.log("writing");
      await new Promise((resolve) => process.stdin.once("data", resolve));
    })());`;
  const child = spawn(process.execPath, programOn(folder, body));
  try {
    await once(child.stdout, "data");
    assert.deepEqual([await localDirectory(folder).lock("x"), readdirSync(folder).length], [undefined, 2]);
  } finally {
    child.kill("SIGKILL");
  }
  await once(child, "exit");
  await (await localDirectory(folder).lock("x"))();
  assert.deepEqual(readdirSync(folder), []);
});

test("a lock from another machine holds until it has not been renewed for 30 seconds", async () => {
  const folder = temporaryFolder();
  const directory = localDirectory(folder);
  const unlock = await directory.lock("x");
  const [name] = readdirSync(folder);
  const foreign = join(folder, name.replace(/^\.\d+-\d+/, ".1-99999999"));
  renameSync(join(folder, name), foreign);
  await unlock();
  const age = (seconds) => utimesSync(foreign, Date.now() / 1000 - seconds, Date.now() / 1000 - seconds);
  age(1);
  assert.equal(await directory.lock("x"), undefined);
  age(31);
  await (await directory.lock("x"))();
  assert.deepEqual(readdirSync(folder), []);
});

test.run();
