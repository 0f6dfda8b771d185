// The commands and the programs of docs/convert.md run as they are written there, in Node and in Chromium.
import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { EventEmitter, once } from "node:events";
import { cpSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { text } from "node:stream/consumers";
import { build } from "esbuild";
import { test } from "uvu";
import { writeCheckpoint } from "../../src/files/index.ts";
import { localDirectory } from "../../src/fs/index.ts";
import { casePath } from "../support/cases.ts";
import { succeeds } from "../support/command.ts";
import { pathsBelow, projectPath, readBytes, temporaryFolder } from "../support/files.ts";
import { fileHandler, withServer } from "../support/http-server.ts";
import { float32 } from "../support/tensors.ts";
import { installTools, run } from "../support/tools.ts";
import { runPython } from "./python.ts";

installTools("test/interop/tfjs");
const page = readFileSync(projectPath("docs/convert.md"), "utf8");
const blocks = (language) =>
  Array.from(page.matchAll(new RegExp(`^\`\`\`${language}\n(.*?)^\`\`\``, "gms")), ([, code]) => code);
const [inNode, ...inBrowser] = blocks("js");
const cwd = temporaryFolder();
const expected = runPython("convert.py", { predict: { path: casePath("saved_model/tf2"), x: [[1, 2]] } }).predict
  .values;

const CHROMIUM_FLAGS = [
  ...["--headless", "--no-first-run", "--disable-background-networking", "--disable-component-update"],
  "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
  ...(process.getuid?.() === 0 ? ["--no-sandbox"] : []),
];

async function bundled(contents) {
  const { outputFiles } = await build({
    stdin: { contents, resolveDir: projectPath("test/interop/tfjs") },
    alias: { "tfwire/files": projectPath("src/files/index.ts") },
    ...{ bundle: true, format: "esm", write: false },
  });
  return outputFiles[0].text;
}

function assertPrediction(found) {
  assert.equal(found.flat().length, expected.length);
  for (const [at, value] of found.flat().entries()) assert.ok(Math.abs(value - expected[at]) < 1e-4, `${found}`);
}

test("the commands succeed", async () => {
  cpSync(casePath("saved_model/tf2"), `${cwd}/my_model`, { recursive: true });
  await writeCheckpoint(localDirectory(cwd), "training/ckpt-12", { "dense/kernel": float32(1) });
  const lines = blocks("sh").flatMap((block) => block.trim().split("\n"));
  const start = process.cwd();
  process.chdir(cwd);
  try {
    for (const line of lines) await succeeds(line.replaceAll("'", "").split(" ").slice(1));
  } finally {
    process.chdir(start);
  }
  assert.ok(pathsBelow(cwd).includes("web_model/model.json"));
});

test("the program for Node predicts", async () => {
  writeFileSync(`${cwd}/predict.mjs`, inNode);
  symlinkSync(projectPath("test/interop/tfjs/node_modules"), `${cwd}/node_modules`);
  assertPrediction(JSON.parse(run(process.execPath, ["predict.mjs"], { cwd })));
});

test("the programs for a browser predict in Chromium", async () => {
  // Each program logs its prediction, which the page posts back.
  const report = 'console.log = (value) => fetch("/logged", { method: "POST", body: JSON.stringify(value) });';
  const scripts = await Promise.all(inBrowser.map((program) => bundled(`${report}\n${program}`)));
  const paths = ["my_model", "web_model"].flatMap((folder) =>
    pathsBelow(`${cwd}/${folder}`).map((path) => `${folder}/${path}`),
  );
  const serveFile = fileHandler(new Map(paths.map((path) => [path, readBytes(`${cwd}/${path}`)])));
  const logged = new EventEmitter();
  async function handle(request, response) {
    const [, at, ending] = /^\/(\d)\.(html|js)$/.exec(request.url) ?? [];
    if (request.url === "/logged") logged.emit("value", JSON.parse(await text(request)));
    if (!ending) return serveFile(request, response);
    response.setHeader("content-type", ending === "js" ? "text/javascript" : "text/html");
    response.end(ending === "js" ? scripts[at] : `<script type="module" src="${at}.js"></script>`);
  }
  assert.equal(scripts.length, 2);
  await withServer(handle, async ({ url }) => {
    for (const at of scripts.keys()) {
      const args = [...CHROMIUM_FLAGS, `--user-data-dir=${temporaryFolder()}`, `${url}/${at}.html`];
      const browser = spawn(process.env.CHROMIUM ?? "chromium", args, { stdio: "ignore" });
      try {
        await once(browser, "spawn");
        assertPrediction((await once(logged, "value", { signal: AbortSignal.timeout(60_000) }))[0]);
      } finally {
        if (browser.kill()) await once(browser, "close");
      }
    }
  });
});

test.run();
