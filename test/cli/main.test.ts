// What only a real process shows: exit codes, pipes and signals.
import assert from "node:assert/strict";
import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { readdirSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { test } from "uvu";
import { casePath } from "../support/cases.ts";
import { fileWith, recordsOf } from "../support/command.ts";
import { projectPath, readBytes, temporaryFolder } from "../support/files.ts";

const cwd = projectPath(".");
const nodeArgs = (entry, args) => ["--import", "tsx", `src/cli/${entry}.ts`, ...args];
const runToEnd = (entry, args, options) =>
  spawnSync(process.execPath, nodeArgs(entry, args), { cwd, encoding: "utf8", ...options });

test("main reads standard input, prints what is sound, and exits with 1 after one line of error", () => {
  const { status, stdout, stderr } = runToEnd("main", ["cat", "-"], {
    input: readBytes(casePath("tfrecord/bad_data")),
  });
  assert.deepEqual([status, stdout], [1, '""\n"plain"\n']);
  assert.match(stderr, /^tfwire: standard input, record 2, byte 37: .*\n$/);
});

test("main ends quietly when its reader closes the pipe", async () => {
  const path = fileWith(await recordsOf(Array(5000).fill(new Uint8Array(1000).fill(97))));
  const child = spawn(process.execPath, nodeArgs("main", ["cat", path]), { cwd });
  let stderr = "";
  child.stderr.on("data", (chunk) => {
    stderr += chunk;
  });
  child.stdout.once("data", () => child.stdout.destroy());
  assert.deepEqual([(await once(child, "close"))[0], stderr], [0, ""]);
});

test("main ends at its limit while standard input is still open", async () => {
  const child = spawn(process.execPath, nodeArgs("main", ["cat", "-", "-n", "2"]), { cwd, timeout: 60_000 });
  child.stdin.write(readBytes(casePath("example/batch")));
  assert.deepEqual(await once(child, "exit"), [0, null]);
  child.stdin.destroy();
});

test("start without arguments shows real files and points to the help", () => {
  const { status, stdout, stderr } = runToEnd("start", []);
  assert.deepEqual([status, stderr], [0, ""]);
  assert.match(stdout, /a SavedModel[\s\S]*serving_default[\s\S]*"numElements": "6"[\s\S]*--help/);
});

test("start with arguments is the command, run from where npm was called", () => {
  const env = { ...process.env, INIT_CWD: casePath("checkpoint") };
  const { status, stderr } = runToEnd("start", ["cat", "slices"], { env });
  assert.equal(status, 2);
  assert.match(stderr, /tfwire cat slices columns/);
});

test("a failure keeps its exit code when the reader of the output has left", async () => {
  const bytes = await recordsOf(Array(3000).fill(new Uint8Array(16)));
  for (let at = 20; at < bytes.length; at += 64) bytes[at] ^= 1;
  const child = spawn(process.execPath, nodeArgs("main", ["verify", fileWith(bytes), "--json"]), { cwd });
  child.stdout.destroy();
  assert.deepEqual(await once(child, "exit"), [1, null]);
});

test("Ctrl-C leaves no temporary file", async () => {
  if (process.platform === "win32") return;
  const folder = temporaryFolder();
  const input = fileWith(`a,b\n${"1,xxxxxxxx\n".repeat(1_000_000)}`);
  const child = spawn(process.execPath, nodeArgs("main", ["pack", input, "-o", `${folder}/out`]), { cwd });
  const exit = once(child, "exit");
  while (readdirSync(folder).length === 0 && child.exitCode === null) await sleep(2);
  child.kill("SIGINT");
  assert.deepEqual([await exit, readdirSync(folder)], [[null, "SIGINT"], []]);
});

test.run();
