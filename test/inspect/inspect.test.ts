import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { createReadStream, readdirSync, statSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "uvu";
import { memoryDirectory } from "../../src/files/index.ts";
import { localDirectory, localFile } from "../../src/fs/index.ts";
import { Example, VersionDef } from "../../src/index.ts";
import { inspect, verify } from "../../src/inspect/index.ts";
import { hex } from "../support/bytes.ts";
import { casePath } from "../support/cases.ts";
import { fails, fileWith, folderWith, inspected, recordsOf, succeeds, tfwire } from "../support/command.ts";
import { projectPath, readBytes, temporaryFolder } from "../support/files.ts";
import { FOREIGN_FILES } from "../support/foreign-files.ts";

const BATCH = readBytes(casePath("example/batch"));
const FILES = ["example/batch", "tfrecord/bad_length", "memmapped/package", "graph/graph.pbtxt"];
const FOLDERS = ["saved_model/tf2", "checkpoint/objects", "save/gzip", "distributed/auto", "example"];

test("inspect and verify give what --json prints", async () => {
  for (const [command, look] of Object.entries({ inspect, verify })) {
    for (const name of [...FILES, ...FOLDERS]) {
      const path = casePath(name);
      const printed = JSON.parse((await tfwire([command, path, "--json"])).stdout);
      const isFile = FILES.includes(name);
      const found = await look(isFile ? localFile(path) : localDirectory(path));
      assert.deepEqual(found, { ...printed, path: isFile ? path : "." }, `${command} ${name}`);
    }
  }
});

test("every result has the declared type", async () => {
  const paths = readdirSync(casePath("."), { recursive: true }).map(casePath);
  const inputs = paths.map((path) => (statSync(path).isFile() ? localFile(path) : localDirectory(path)));
  const results = new Map();
  for (const input of [...inputs, await recordsOf([hex("0801")]), Buffer.from("node {")]) {
    const result = await inspect(input);
    results.set(`${result.title} ${Object.keys(result)}`, result);
  }
  const program = join(temporaryFolder(), "results.mts");
  writeFileSync(
    program,
    `import type { Inspection, Verification } from ${JSON.stringify(projectPath("src/inspect/index.ts"))};
    export const inspections: Inspection[] = ${JSON.stringify([...results.values()], null, 1)};
    export const verification: Verification = ${JSON.stringify(await verify(localDirectory(casePath("."))))};`,
  );
  const compilerOptions = { typeRoots: [projectPath("node_modules/@types")] };
  const config = { extends: projectPath("tsconfig.json"), compilerOptions, include: [program] };
  writeFileSync(`${program}.json`, JSON.stringify(config));
  const args = [projectPath("node_modules/typescript/bin/tsc"), "--project", `${program}.json`];
  const { status, stdout } = spawnSync(process.execPath, args, { encoding: "utf8" });
  assert.equal(status, 0, stdout);
});

test("every kind of source gives the same result", async () => {
  for (const name of FILES) {
    const bytes = readBytes(casePath(name));
    function* reusing() {
      const chunk = new Uint8Array(7);
      for (let at = 0; at < bytes.length; at += 7) {
        chunk.set(bytes.subarray(at, at + 7));
        yield chunk.subarray(0, bytes.length - at);
      }
    }
    const expected = await inspect(bytes);
    const sources = [new File([bytes], "input"), new Response(bytes), reusing(), createReadStream(casePath(name))];
    for (const source of sources) assert.deepEqual(await inspect(source), expected, name);
  }
});

test("a directory that cannot list is known by its fixed names", async () => {
  for (const [name, kind] of Object.entries({ "saved_model/tf2": "savedModel", "checkpoint/objects": "checkpoint" })) {
    const { open } = localDirectory(casePath(name));
    const [summary, { result }] = [await inspect({ open }), await verify({ open })];
    assert.deepEqual([summary.kind, summary.notes, result], [kind, undefined, "sound"]);
  }
  await assert.rejects(inspect({ open: () => undefined }), { code: "UNSUPPORTED" });
});

test("damage is a result, and input that cannot be reached is a rejection", async () => {
  const broken = Buffer.from("node { name: }");
  assert.match((await inspect(broken)).problem, /1:14/);
  assert.equal((await verify(broken)).result, "damaged");
  async function* failing() {
    yield BATCH.subarray(0, 3);
    throw new Error("cut off");
  }
  for (const look of [inspect, verify]) {
    await assert.rejects(look(failing()), /cut off/);
    await assert.rejects(look(new Response("", { status: 404 })), { code: "NOT_FOUND" });
    await assert.rejects(look("a/path"), { code: "UNSUPPORTED" });
    for (const options of [{ type: "Example" }, { maxDepth: -1 }]) {
      await assert.rejects(look(BATCH, options), { code: "BAD_VALUE" });
    }
  }
  await assert.rejects(verify(memoryDirectory()), { code: "NOT_FOUND" });
});

test("the options are those of the command", async () => {
  assert.equal((await inspect(hex("0807"), { type: VersionDef })).content.producer, 7);
  assert.equal((await inspect(BATCH, { type: "bytes" })).type, undefined);
  assert.equal((await verify(BATCH, { type: Example, maxBytes: 3 })).faults[0].code, "TOO_LARGE");
  const failed = localDirectory(casePath("distributed/failed"));
  assert.equal((await verify(failed)).result, "damaged");
  assert.equal((await verify(failed, { allowUnfinished: true })).result, "sound");
});

test("a signal stops the work, and a stream is let go", async () => {
  for (const look of [inspect, verify]) {
    const [controller, reason] = [new AbortController(), new Error("enough")];
    let isCancelled = false;
    const stalled = new ReadableStream(
      {
        start: (queue) => queue.enqueue(BATCH),
        pull: () => controller.abort(reason),
        cancel: () => {
          isCancelled = true;
        },
      },
      { highWaterMark: 0 },
    );
    const { signal } = controller;
    await assert.rejects(look(stalled, { signal }), reason);
    assert.ok(isCancelled);
    for (const name of FOLDERS) await assert.rejects(look(localDirectory(casePath(name)), { signal }), reason);
  }
});

test("verify ends in a directory whose links lead back up, even if it cannot show them", async () => {
  if (process.platform === "win32") return;
  const folder = folderWith({});
  for (const name of ["a", "b"]) symlinkSync(".", join(folder, name));
  const codesIn = async (directory) => new Set((await verify(directory)).faults.map(({ code }) => code));
  const { open, list } = localDirectory(folder);
  assert.deepEqual(await codesIn(localDirectory(folder)), new Set());
  assert.deepEqual(await codesIn({ open, list }), new Set(["TOO_LARGE"]));
});

test("--max-depth holds for every format", async () => {
  const names = ["memmapped/package", "saved_model/tf2", "saved_model/tf2/saved_model.pb", "graph/graph.pbtxt"];
  for (const name of [...names, "example/batch"]) {
    for (const command of ["inspect", "verify"]) {
      await fails([command, casePath(name), "--max-depth", "1"], 1, /--max-depth/);
    }
  }
  await fails(["verify", casePath("save/nested"), "--max-depth", "1"], 1, /--max-depth/);
  await fails(["cat", casePath("memmapped/package"), "weights", "--max-depth", "1"], 1, /--max-depth/);
});

test("inspect names the files of TensorFlow's relatives for what they are", async () => {
  for (const [name, title] of Object.entries({
    "model.tflite": "a TensorFlow Lite model",
    "model.keras": "a Keras model (.keras)",
    "mean.npy": "a NumPy array (.npy)",
    "arrays.npz": "an archive of NumPy arrays (.npz)",
  })) {
    const found = await inspected(fileWith(FOREIGN_FILES[name]));
    assert.deepEqual(
      [found.title, found.problem],
      [title, `${found.path}: this is ${title}, which tfwire does not read`],
    );
  }
});

test("records of an unknown type show their raw fields, unless one is no message", async () => {
  const path = fileWith(await recordsOf([hex(""), hex("f80107 0a0161")]));
  assert.match((await succeeds(["inspect", path])).stdout, /Fields of a record\n {2}31: 7\n {2}1: "a"\n/);
  assert.equal((await inspected(path)).content.base64, "+AEHCgFh");
  assert.equal((await inspected(path, "--type", "bytes")).content, undefined);
  assert.equal((await inspect(await recordsOf([hex("f80107"), hex("ff")]))).content, undefined);
});

test.run();
