import assert from "node:assert/strict";
import { chmodSync, fstatSync, readdirSync, statSync } from "node:fs";
import { open } from "node:fs/promises";
import { join } from "node:path";
import { test } from "uvu";
import { localDirectory } from "../../src/fs/index.ts";
import { utf8 } from "../support/bytes.ts";
import { temporaryFolder } from "../support/files.ts";

/** The inodes that `work` syncs, in order. */
async function synced(work) {
  const handle = await open(process.execPath);
  await handle.close();
  const prototype = Object.getPrototypeOf(handle);
  const { sync } = prototype;
  const inodes = [];
  prototype.sync = function () {
    inodes.push(fstatSync(this.fd).ino);
    return sync.call(this);
  };
  await work().finally(() => Object.assign(prototype, { sync }));
  return inodes;
}

// Windows has no modes, and cannot sync a folder.
if (process.platform !== "win32") {
  test("localDirectory syncs each file that it changes, and each folder that gains or loses a name", async () => {
    const root = temporaryFolder();
    const directory = localDirectory(root);
    const inodes = (...paths) => paths.map((path) => statSync(join(root, path)).ino);
    assert.deepEqual(await synced(() => directory.write("a/b/file", [])), inodes("a", "", "a/b/file", "a/b"));
    assert.deepEqual(await synced(() => directory.append("a/log", utf8("x"))), inodes("a/log", "a"));
    assert.deepEqual(await synced(() => directory.append("a/log", utf8("x"))), inodes("a/log"));
    assert.deepEqual(await synced(() => directory.remove("a/log")), inodes("a"));
  });

  test("a replaced file keeps its mode, which holds from its first byte", async () => {
    const root = temporaryFolder();
    const modes = () => readdirSync(root).map((name) => statSync(join(root, name)).mode & 0o777);
    await localDirectory(root).write("file", []);
    for (const mode of [0o600, 0o666, 0o400]) {
      chmodSync(join(root, "file"), mode);
      function* chunks() {
        assert.deepEqual(modes(), [mode, mode]);
        yield utf8("secret");
      }
      await localDirectory(root).write("file", chunks());
      assert.deepEqual(modes(), [mode]);
    }
  });
}

test("a snapshot's data file is filled outside the folder whose every file TensorFlow reads", async () => {
  const root = temporaryFolder();
  function* chunks() {
    yield utf8("a");
    assert.deepEqual(readdirSync(join(root, "run")), []);
  }
  await localDirectory(root).write("run/0.snapshot", chunks());
  assert.deepEqual([readdirSync(root), readdirSync(join(root, "run"))], [["run"], ["0.snapshot"]]);
});

test("localDirectory refuses what is no path", () => {
  for (const root of [undefined, utf8("a"), new URL("https://example.com/")]) {
    assert.throws(() => localDirectory(root), { code: "BAD_PATH", message: /a path or a file: URL/ });
  }
});

test.run();
