// What --follow does at each look, without the wait between two.
import assert from "node:assert/strict";
import { appendFileSync, mkdirSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { Writable } from "node:stream";
import { test } from "uvu";
import { openBoard } from "../../../src/cli/commands/scalars.ts";
import { parseCommandLine } from "../../../src/cli/options.ts";
import { Paths } from "../../../src/cli/paths.ts";
import { Terminal } from "../../../src/cli/terminal.ts";
import { runsAt } from "../../../src/inspect/run-files.ts";
import { folderWith } from "../../support/command.ts";
import { curve, eventFile, start, version } from "../../support/logs.ts";

/** `look` gives the output and the warnings since the last look. */
async function follow(folder, flags, { traits = {}, onWrite = () => {} } = {}) {
  let text = "";
  function write(chunk, _, done) {
    text += chunk;
    onWrite();
    done();
  }
  const stdout = Object.assign(new Writable({ write }), traits);
  const terminal = new Terminal({ stdout, stderr: new Writable({ write }) });
  const context = { options: parseCommandLine(["--follow", ...flags]).options, terminal };
  const place = () => new Paths([], {}).operand(folder);
  const board = await openBoard({ ...(await place()), label: "logs" }, context);
  return async function look() {
    text = "";
    await board.update(await runsAt(await place(), board.onFault));
    return text;
  };
}

const headingsOf = (text) => text.split("\n").filter((line) => /^\S/.test(line));

test("following writes each point once, as its record becomes whole", async () => {
  const folder = folderWith({});
  const look = await follow(folder, ["--csv"]);
  assert.equal(await look(), "run,tag,step,wall_time,value\ntfwire: logs: there are no scalars yet\n");
  mkdirSync(join(folder, "a"));
  let rows = "";
  for (const byte of await eventFile(version(), curve("x", [1, 2]))) {
    appendFileSync(join(folder, "a/tfevents"), Uint8Array.of(byte));
    rows += await look();
  }
  assert.equal(rows, "a,x,0,10,1\na,x,1,10,2\n");
  assert.equal(await look(), "");
});

test("following says when a restart discards lines that are already written", async () => {
  const folder = folderWith({ "tfevents.1": await eventFile(version(), curve("x", [1, 2])) });
  const look = await follow(folder, ["--csv"]);
  await look();
  writeFileSync(join(folder, "tfevents.2"), await eventFile(version(), start(2), curve("x", [3], 2)));
  assert.equal(await look(), ".,x,2,10,3\n");
  writeFileSync(join(folder, "tfevents.3"), await eventFile(version(), start(1), curve("x", [5], 1)));
  assert.match(await look(), /^tfwire: the run "\." was restarted.*\n\.,x,1,10,5\n$/);
});

test("what is logged between the two passes waits for the next look", async () => {
  const folder = folderWith({
    "tfevents.1": await eventFile(version(), curve("x", Array(10_000).fill(1))),
    "tfevents.2": await eventFile(curve("y", [1])),
  });
  const late = [await eventFile(curve("y", [2], 1))];
  const onWrite = () => late.length > 0 && appendFileSync(join(folder, "tfevents.2"), late.pop());
  const look = await follow(folder, ["--json"], { onWrite });
  assert.equal((await look()).match(/"y"/g).length, 1);
  assert.match(await look(), /^\{"run":"\.","tag":"y","step":"1".*\n$/);
});

test("following prints the curves that have changed, and takes back discarded points", async () => {
  const folder = folderWith({
    "a/tfevents.1": await eventFile(version(), curve("loss", [4, 3, 99, 98])),
    "b/tfevents.1": await eventFile(version(), curve("loss", [1])),
  });
  const look = await follow(folder, []);
  assert.deepEqual(headingsOf(await look()), ["loss in a: 98 at step 3, 4 points", "loss in b: 1 at step 0, 1 point"]);
  writeFileSync(join(folder, "a/tfevents.2"), await eventFile(version(), start(2), curve("loss", [2], 2)));
  assert.deepEqual(headingsOf(await look()), [
    "loss in a: 2 at step 2, 3 points",
    "tfwire: logs: restarts discarded 2 points (--keep-discarded keeps all points)",
  ]);
});

test("following starts a run afresh when its files are removed or cut", async () => {
  const folder = folderWith({ "tfevents.1": await eventFile(version(), curve("x", [1, 2, 3])) });
  const look = await follow(folder, []);
  await look();
  rmSync(join(folder, "tfevents.1"));
  writeFileSync(join(folder, "tfevents.2"), await eventFile(version(), curve("x", [5, 6])));
  assert.deepEqual(headingsOf(await look()), ["x: 6 at step 1, 2 points"]);
  writeFileSync(join(folder, "tfevents.2"), await eventFile(version(), curve("x", [7])));
  assert.deepEqual(headingsOf(await look()), ["x: 7 at step 0, 1 point"]);
});

test("following redraws a terminal, with headings alone where the charts do not fit", async () => {
  const folder = folderWith({ tfevents: await eventFile(version(), curve("x", [1, 2])) });
  const look = await follow(folder, [], { traits: { isTTY: true, rows: 20 } });
  const chart = await look();
  assert.ok(chart.startsWith("\x1b[H\x1b[Jx: 2 at step 1") && chart.includes("┤"), chart);
  assert.equal(await look(), "");
  appendFileSync(join(folder, "tfevents"), await eventFile(curve("y", [3, 4])));
  const advice = "The window is too small for 2 curves: choose some with --tag.";
  assert.equal(await look(), `\x1b[H\x1b[Jx: 2 at step 1, 2 points\ny: 4 at step 1, 2 points\n${advice}\n`);
});

test("following reports damage once, and goes on after it", async () => {
  const log = await eventFile(version(), curve("x", [1, 2]));
  log[log.length - 6] ^= 1;
  const folder = folderWith({ tfevents: log });
  const look = await follow(folder, ["--csv"]);
  assert.equal((await look()).match(/checksum/g).length, 1);
  appendFileSync(join(folder, "tfevents"), await eventFile(curve("x", [3], 2)));
  assert.equal(await look(), ".,x,2,10,3\n");
});

test("following starts again when a file is replaced by another, longer one", async () => {
  const folder = folderWith({ tfevents: await eventFile(curve("x", [7, 7])) });
  const look = await follow(folder, ["--csv"]);
  await look();
  writeFileSync(join(folder, "tfevents"), await eventFile(curve("x", [9, 9, 9])));
  assert.match(await look(), /x,0,10,9\n.*x,1,10,9\n.*x,2,10,9\n/);
});

test.run();
