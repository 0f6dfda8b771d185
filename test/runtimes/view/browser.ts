// Starts Chromium and the built command, and opens a path both ways: served, and chosen on the saved page.
import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, statSync } from "node:fs";
import { delimiter, join } from "node:path";
import { createInterface } from "node:readline";
import { pathToFileURL } from "node:url";
import { projectPath, temporaryFolder } from "../../support/files.ts";
import "../setup.ts";

const FLAGS = ["--disable-gpu", "--disable-quic", "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"];

const COMMAND = projectPath("dist/cli.js");

function chromiumPath() {
  const name = process.env.CHROMIUM ?? "chromium";
  const found = [name, ...process.env.PATH.split(delimiter).map((folder) => join(folder, name))].find(existsSync);
  return found ?? assert.fail(`${name} is not on PATH: install it, or set CHROMIUM`);
}

export async function launch() {
  const { chromium } = await import("playwright-core");
  return chromium.launch({ executablePath: chromiumPath(), args: FLAGS });
}

/** Runs `tfwire view`, and gives the address that it prints. */
async function startServer(args) {
  const child = spawn(process.execPath, [COMMAND, "view", ...args, "--no-open"], {
    stdio: ["ignore", "pipe", "inherit"],
  });
  const [url] = await once(createInterface(child.stdout), "line", { signal: AbortSignal.timeout(30_000) });
  return { url, stop: async () => !child.killed && child.kill() && (await once(child, "close")) };
}

/** The address of a page that `--output` has saved. */
function savePage() {
  const file = join(temporaryFolder(), "viewer.html");
  execFileSync(process.execPath, [COMMAND, "view", "--output", file]);
  return pathToFileURL(file).href;
}

let saved: string | undefined;

/** Drops files or folders from the disk on the page, as a file manager does. */
export async function drop(page, ...files) {
  const session = await page.context().newCDPSession(page);
  for (const type of ["dragEnter", "dragOver", "drop"]) {
    await session.send("Input.dispatchDragEvent", {
      type,
      x: 200,
      y: 200,
      data: { items: [], files, dragOperationsMask: 1 },
    });
  }
}

/**
 * Opens a path in a new tab, in the way `served`, `chosen` or `dropped`. The way `saved` only opens the saved page.
 * It fails if the page throws, breaks its policy, opens a dialog, or asks for anything but its own address.
 */
export async function withPage(browser, way, path, use, options = {}) {
  const server = way === "served" ? await startServer([path]) : undefined;
  saved ??= savePage();
  const url = server?.url ?? saved;
  const page = await browser.newPage({ viewport: { width: 1280, height: 800 }, ...options });
  const faults = [];
  page.setDefaultTimeout(20_000);
  page.on("pageerror", (error) => faults.push(error.message));
  page.on("dialog", (dialog) => faults.push(`a dialog: ${dialog.message()}`));
  page.on("console", (message) => /Content Security Policy/.test(message.text()) && faults.push(message.text()));
  page.on(
    "request",
    (request) => request.url().startsWith(url) || /^(blob|data):/.test(request.url()) || faults.push(request.url()),
  );
  try {
    await page.goto(url);
    if (way === "dropped") await drop(page, path);
    if (way === "chosen")
      await page.setInputFiles(
        statSync(path).isDirectory() ? "[webkitdirectory]" : "[type=file]:not([webkitdirectory])",
        path,
      );
    await use(page, server);
    assert.deepEqual(faults, []);
  } catch (error) {
    error.message = `${way}: ${error.message}`;
    throw error;
  } finally {
    await page.close();
    await server?.stop();
  }
}
