import assert from "node:assert/strict";
import { mkdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { Readable, Writable } from "node:stream";
import { run } from "../../src/cli/run.ts";
import { writeRecords } from "../../src/files/index.ts";
import { temporaryFolder } from "./files.ts";
import { streamBytes } from "./iterate.ts";

function collector(chunks, traits) {
  const write = (chunk, _, done) => done(void chunks.push(chunk));
  return Object.assign(new Writable({ write }), traits);
}

/** Runs the command in this process. `stdin` is text, bytes or chunks; `terminal` holds traits such as `isTTY`. */
export async function tfwire(args, { stdin = "", terminal = {} } = {}) {
  const [out, err] = [[], []];
  const status = await run(args, {
    stdin: stdin[Symbol.asyncIterator] ? stdin : Readable.from([Buffer.from(stdin)]),
    stdout: collector(out, terminal),
    stderr: collector(err, terminal),
  });
  const bytes = Buffer.concat(out);
  return { status, bytes: new Uint8Array(bytes), stdout: String(bytes), stderr: String(Buffer.concat(err)) };
}

/** The result of a command that must succeed without a warning. */
export async function succeeds(args, options) {
  const result = await tfwire(args, options);
  assert.deepEqual([result.status, result.stderr], [0, ""], `tfwire ${args.join(" ")}: ${result.stderr}`);
  return result;
}

/** Asserts an exit code, and one line of error that matches. */
export async function fails(args, status, pattern, options) {
  const result = await tfwire(args, options);
  assert.match(result.stderr, /^tfwire: .*\n$/, `tfwire ${args.join(" ")}: ${result.stderr}`);
  assert.match(result.stderr, pattern);
  assert.equal(result.status, status, result.stderr);
  return result;
}

export const jsonLines = (text) => text.split("\n").flatMap((line) => (line ? [JSON.parse(line)] : []));

export const inspected = async (path, ...flags) =>
  JSON.parse((await tfwire(["inspect", path, "--json", ...flags])).stdout);

/** A new folder with these files, by relative path. */
export function folderWith(files) {
  const folder = temporaryFolder();
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), content);
  }
  return folder;
}

/** A new file, under a name that tells nothing. */
export const fileWith = (content) => join(folderWith({ input: content }), "input");

export const recordsOf = (records, options) => streamBytes(writeRecords(records, options));

export const LFS_POINTER = "version https://git-lfs.github.com/spec/v1\noid sha256:4d7a\nsize 12345\n";
