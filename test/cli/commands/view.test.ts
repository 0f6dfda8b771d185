import assert from "node:assert/strict";
import { chmodSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "uvu";
import { openBrowser } from "../../../src/cli/commands/view.ts";
import { fails, folderWith } from "../../support/command.ts";

test("an argument that would have no effect is refused", async () => {
  await fails(["view", ".", "--output", "a.html"], 2, /takes no PATH/);
  await fails(["view", "--output", "a.html", "--port", "8000"], 2, /takes no --port/);
  await fails(["view", "--output", "a.html", "--no-open"], 2, /takes no --no-open/);
  await fails(["view", ".", "--json"], 2, /no option --json/);
});

test("a path that cannot be served is refused before a server starts", async () => {
  for (const path of ["-", "https://host.invalid/a", "/dev/null"])
    await fails(["view", path], 2, /not a URL or a pipe/);
  await fails(["view", join(folderWith({}), "absent")], 1, /absent: no such file/);
  await fails(["view", join(folderWith({}), "a*")], 1, /no such file/);
});

test("the address goes to the system's opener, whose absence is no error", async () => {
  const script = '#!/bin/sh\necho "$1" > "$PATH/opened"';
  const [folder, path] = [folderWith({ "xdg-open": script, open: script }), process.env.PATH];
  for (const name of ["xdg-open", "open"]) chmodSync(join(folder, name), 0o755);
  try {
    process.env.PATH = folder;
    assert.equal(await openBrowser("the-address"), true);
    assert.equal(readFileSync(join(folder, "opened"), "utf8"), "the-address\n");
    process.env.PATH = folderWith({});
    assert.equal(await openBrowser("the-address"), false);
  } finally {
    process.env.PATH = path;
  }
});

test.run();
