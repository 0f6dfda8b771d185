import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";

const urlOf = (path) => JSON.stringify(new URL(`../../${path}`, import.meta.url));

/** Node's arguments for a program that has `files`, `int64`, a `directory` on this folder, and `die` for `kill -9`. */
export function programOn(folder, body) {
  const program = `
    import * as files from ${urlOf("src/files/index.ts")};
    import { localDirectory } from ${urlOf("src/fs/index.ts")};
    import { int64 } from ${urlOf("test/support/elements.ts")};
    const directory = localDirectory(process.argv[1]);
    const die = () => process.kill(process.pid, "SIGKILL");
    ${body}`;
  return ["--import", "tsx", "--input-type=module", "--eval", program, folder];
}

/** Runs such a program, which has to call `die`. */
export function runUntilKilled(folder, body) {
  const { signal, status, stderr } = spawnSync(process.execPath, programOn(folder, body), { encoding: "utf8" });
  // Windows has no signals, and reports a status.
  assert.ok(signal === "SIGKILL" || (status === 1 && stderr === ""), stderr);
}
