import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { test } from "uvu";
import { temporaryFolder } from "../support/files.ts";
import { bundle, CASES, casePaths, PASSED } from "./setup.ts";

const FLAGS = [
  ...["--headless", "--disable-gpu", "--disable-quic", "--no-first-run", "--disable-sync"],
  ...[
    "--disable-background-networking",
    "--disable-component-update",
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
  ],
  // Chromium does not start as root with its sandbox on.
  ...(process.getuid?.() === 0 ? ["--no-sandbox"] : []),
];

test("the checks pass in Chromium, under a policy that forbids eval", async () => {
  const pages = new Map([
    ["/", ["text/html", '<script type="module" src="/page.js"></script>']],
    ["/page.js", ["text/javascript", readFileSync(await bundle("page"))]],
    ["/paths", ["application/json", JSON.stringify(casePaths())]],
    ...casePaths().map((path) => [`/cases/${path}`, ["application/octet-stream", readFileSync(join(CASES, path))]]),
  ]);
  const server = createServer(async (request, response) => {
    if (request.url === "/outcome") server.emit("outcome", await text(request));
    const [type, body] = pages.get(request.url) ?? ["text/plain"];
    response.writeHead(body ? 200 : 404, { "content-type": type, "content-security-policy": "default-src 'self'" });
    response.end(body);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const args = [...FLAGS, `--user-data-dir=${temporaryFolder()}`, `http://127.0.0.1:${server.address().port}/`];
  const browser = spawn(process.env.CHROMIUM ?? "chromium", args, { stdio: "ignore" });
  try {
    await once(browser, "spawn");
    const [outcome] = await once(server, "outcome", { signal: AbortSignal.timeout(120_000) });
    assert.match(outcome, PASSED);
  } finally {
    if (browser.kill()) await once(browser, "close");
    server.close();
    server.closeAllConnections();
  }
});

test.run();
