// The manual's tfwire commands run as they are typed there, in a folder that has the files they name.
import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { cpSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { delimiter, join } from "node:path";
import { test } from "uvu";
import { writeCheckpoint, writeRecords } from "../../src/files/index.ts";
import { localDirectory } from "../../src/fs/index.ts";
import { GraphDef, tensorFrom } from "../../src/index.ts";
import { fixturePath, projectPath, temporaryFolder } from "../support/files.ts";
import { PNG } from "../support/tensors.ts";
import { run } from "../support/tools.ts";
import { consumerOf, packed } from "./consumer.ts";

const cwd = temporaryFolder();
const env = { ...process.env, PATH: join(consumerOf(packed()), "node_modules/.bin") + delimiter + process.env.PATH };
const shell = (line) => run("bash", ["-o", "pipefail", "-c", line], { cwd, env });

const commands = ["tables", "command", "logs"]
  .flatMap((page) => [...readFileSync(projectPath(`docs/${page}.md`), "utf8").matchAll(/^```sh\n(.*?)^```/gms)])
  .flatMap(([, block]) => block.split("\n"))
  .filter((line) => line.startsWith("tfwire "))
  // Not every machine has jq.
  .map((line) => line.replace(/\| jq .*? \|/, "|"));

const COPIES = {
  "shop.binpb": "schemas/all.binpb",
  "graph.pbtxt": "cases/graph/graph.pbtxt",
  "unknown.pb": "cases/saved_model/tf2/fingerprint.pb",
  saved_dataset: "cases/save/gzip",
  my_model: "cases/saved_model/tf2",
  events: "cases/events",
  "logs/rate-0.1": "cases/events/tf1",
};

test.before(async () => {
  for (const [name, fixture] of Object.entries(COPIES))
    cpSync(fixturePath(fixture), join(cwd, name), { recursive: true });
  const directory = localDirectory(cwd);
  const weights = new Map([["dense/kernel", tensorFrom([1, 2])]]);
  for (const prefix of ["my_model/variables/variables", "training/ckpt-11", "training/ckpt-12"]) {
    await writeCheckpoint(directory, prefix, weights);
  }
  // An order whose id is 7.
  await directory.write("orders.tfrecord", writeRecords([Uint8Array.of(8, 7)]));
  writeFileSync(join(cwd, "frozen_graph.pb"), GraphDef.encode(GraphDef.create({ node: [{ name: "x", op: "NoOp" }] })));
  writeFileSync(join(cwd, "people.csv"), "name,zip,email\nAda,02139,ada@example.com\nBo,10115,bo@example.com\n");
  mkdirSync(join(cwd, "photos/images"), { recursive: true });
  const labels = Array.from({ length: 10 }, (_, at) => `images/${at}.png,${at % 2 ? "dog" : "cat"}`);
  for (const at of labels.keys()) writeFileSync(join(cwd, `photos/images/${at}.png`), PNG);
  writeFileSync(join(cwd, "photos/labels.csv"), `image,label\n${labels.join("\n")}\n`);
  shell("tfwire pack people.csv --output train.tfrecord.gz --compression gzip");
  shell("tfwire pack people.csv --output data/train --shards 2");
});

test("the manual has commands to run", () => {
  assert.ok(commands.length > 10);
});

for (const line of commands.filter((each) => !each.includes("--follow"))) {
  test(line, () => assert.doesNotThrow(() => shell(line)));
}

for (const line of commands.filter((each) => each.includes("--follow"))) {
  test(line, async () => {
    const child = spawn("bash", ["-c", `exec ${line}`], { cwd, env, timeout: 60_000 });
    const [output] = await Promise.race([once(child.stdout, "data"), once(child, "close")]);
    child.kill();
    assert.match(String(output), /loss/);
  });
}

test.run();
