import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import fs, { chmodSync, fstatSync, readdirSync, statSync } from "node:fs";
import { open } from "node:fs/promises";
import { syncBuiltinESMExports } from "node:module";
import { join } from "node:path";
import { test } from "uvu";
import { localDirectory } from "../../src/fs/index.ts";
import { utf8 } from "../support/bytes.ts";
import { projectPath, readBytes, temporaryFolder } from "../support/files.ts";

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
  const { fsyncSync } = fs;
  fs.fsyncSync = (descriptor) => {
    inodes.push(fstatSync(descriptor).ino);
    fsyncSync(descriptor);
  };
  syncBuiltinESMExports();
  try {
    await work();
  } finally {
    Object.assign(prototype, { sync });
    Object.assign(fs, { fsyncSync });
    syncBuiltinESMExports();
  }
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
    assert.deepEqual(await synced(() => directory.rename("a/b/file", "a/file")), inodes("a"));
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

test("localDirectory refuses what is no path", () => {
  for (const root of [undefined, utf8("a"), new URL("https://example.com/")]) {
    assert.throws(() => localDirectory(root), { code: "BAD_PATH", message: /a path or a file: URL/ });
  }
});

test("files are written and replaced under Node's permission model", async () => {
  const { buildSync } = await import("esbuild");
  const [folder, outfile] = [temporaryFolder(), join(temporaryFolder(), "program.mjs")];
  const contents = `import { writeShards } from "./src/files/index.ts";
    import { localDirectory } from "./src/fs/index.ts";
    for (const byte of [1, 2]) await writeShards(localDirectory(process.argv[2]), "t", [Uint8Array.of(byte)], { count: 2 });`;
  buildSync({
    stdin: { contents, resolveDir: projectPath(".") },
    outfile,
    bundle: true,
    format: "esm",
    platform: "node",
  });
  const flag = process.allowedNodeEnvironmentFlags.has("--permission") ? "--permission" : "--experimental-permission";
  execFileSync(process.execPath, [flag, "--no-warnings", "--allow-fs-read=*", "--allow-fs-write=*", outfile, folder]);
  assert.deepEqual([readdirSync(folder).length, readBytes(join(folder, "t-00000-of-00002"))[12]], [2, 2]);
});

test.run();
