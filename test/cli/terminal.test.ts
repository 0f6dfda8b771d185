import assert from "node:assert/strict";
import { Writable } from "node:stream";
import { test } from "uvu";
import { run } from "../../src/cli/run.ts";
import { recordsOf, tfwire } from "../support/command.ts";

const block = () => recordsOf(Array(100).fill(new Uint8Array(1000).fill(97)));

/** The clock moves on by a second between the two halves. */
async function* slowly(bytes) {
  const { now } = Date;
  yield bytes;
  Date.now = () => now() + 1000;
  try {
    yield bytes;
  } finally {
    Date.now = now;
  }
}

test("long work shows progress on a terminal, and erases it", async () => {
  const { stderr, stdout } = await tfwire(["verify", "-"], { stdin: slowly(await block()), terminal: { isTTY: true } });
  assert.ok(stderr.endsWith("\r\x1b[Kstandard input: 203 kB\r\x1b[K"), JSON.stringify(stderr));
  assert.match(stdout, /200 records/);
});

test("long work shows no progress in a pipe", async () => {
  assert.equal((await tfwire(["verify", "-"], { stdin: slowly(await block()) })).stderr, "");
});

test("cat reads no further ahead than a slow reader takes, and stops when it leaves", async () => {
  const bytes = await block();
  let [read, written, lead] = [0, 0, 0];
  async function* endless() {
    for (;;) {
      read += bytes.length;
      lead = Math.max(lead, read - written);
      yield bytes;
    }
  }
  function write(chunk, _, done) {
    written += chunk.length;
    setImmediate(done, written > 5e6 ? Object.assign(new Error("closed"), { code: "EPIPE" }) : null);
  }
  const stdout = new Writable({ write });
  assert.equal(await run(["cat", "-"], { stdin: endless(), stdout, stderr: stdout }), 0);
  assert.ok(lead < 1e6, `read ${lead} bytes ahead`);
});

test("output that cannot be written is an error", async () => {
  let stderr = "";
  const status = await run(["--version"], {
    stdout: new Writable({ write: (_chunk, _, done) => done(new Error("no space left")) }),
    stderr: new Writable({
      write(chunk, _, done) {
        stderr += chunk;
        done();
      },
    }),
  });
  assert.equal(status, 1);
  assert.equal(stderr, "tfwire: no space left\n");
});

test.run();
