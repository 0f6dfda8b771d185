import assert from "node:assert/strict";
import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { test } from "uvu";
import { writeRecords } from "../../src/files/index.ts";
import { Example, exampleFrom } from "../../src/index.ts";
import { bundle, CASES, casePaths, PASSED, tool } from "./setup.ts";

const folder = dirname(await bundle("worker"));
const cases = casePaths().map((path) => [path, readFileSync(join(CASES, path), "base64")]);
writeFileSync(join(folder, "cases.json"), JSON.stringify(Object.fromEntries(cases)));

function config(date) {
  const text = `using Workerd = import "/workerd/workerd.capnp";
    const config :Workerd.Config = (
      services = [
        (name = "main", worker = (
          modules = [(name = "main", esModule = embed "bundle.mjs")],
          bindings = [(name = "CASES", json = embed "cases.json")],
          compatibilityDate = "${date}")),
        (name = "internet", network = (allow = []))],
      sockets = [(name = "http", address = "127.0.0.1:0", http = (), service = "main")]);`;
  writeFileSync(join(folder, "config.capnp"), text);
  return join(folder, "config.capnp");
}

// The first date has no Buffer, and the second has one that differs from Node's.
for (const date of ["2024-01-01", "2026-12-01"]) {
  test(`the checks pass in workerd at ${date}`, () => {
    const { status, stdout, stderr } = spawnSync(tool("workerd"), ["test", config(date)], { encoding: "utf8" });
    assert.equal(status, 0, stderr);
    assert.match(stdout + stderr, PASSED);
  });

  test(`a Worker at ${date} takes a streamed gzip TFRecord and answers with its features`, async () => {
    const stdio = ["ignore", "ignore", "inherit", "pipe"];
    const server = spawn(tool("workerd"), ["serve", config(date), "--control-fd=3"], { stdio });
    try {
      const { port } = JSON.parse(await once(server.stdio[3], "data"));
      const records = Array.from({ length: 20_000 }, (_, id) =>
        Example.encode(exampleFrom({ id: BigInt(id), point: [Math.sin(id), Math.cos(id)] })),
      );
      const body = writeRecords(records, { compression: "GZIP" });
      const response = await fetch(`http://127.0.0.1:${port}/`, { method: "POST", body, duplex: "half" });
      assert.deepEqual(await response.json(), { id: 20_000, point: 40_000 });
    } finally {
      server.kill("SIGKILL");
    }
  });
}

test.run();
