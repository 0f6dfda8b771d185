import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { fails, fileWith, jsonLines, succeeds, tfwire } from "./command.ts";

/** Packs a table, and gives the report, the warnings, and the rows as `cat` prints them. */
export async function packed(content, ...flags) {
  const input = fileWith(content);
  const { status, stdout, stderr } = await tfwire(["pack", input, "-o", `${input}.out`, "--json", ...flags]);
  assert.equal(status, 0, stderr);
  return { report: JSON.parse(stdout), stderr, rows: jsonLines((await succeeds(["cat", `${input}.out`])).stdout) };
}

/** Asserts that a table is refused, and that nothing is written. */
export async function refused(content, pattern, ...flags) {
  const input = fileWith(content);
  await fails(["pack", input, "-o", `${input}.out`, ...flags], 1, pattern);
  assert.ok(!existsSync(`${input}.out`));
}

/** Packs a table that is refused, with the first flags that the error names. Gives the rows, with numbers as numbers. */
export async function mended(content, ...flags) {
  const input = fileWith(content);
  const args = ["pack", input, "-o", `${input}.out`, ...flags];
  const { stderr } = await fails(args, 1, /--/);
  const [, named] =
    /in doubt: (.*)/.exec(stderr) ?? /[( ]((?:(?:--(?:no-\w+|pad-rows|missing=\S+)|--[\w-]+ \S+) )+)/.exec(stderr);
  const { status, stderr: second } = await tfwire([...args, ...named.replaceAll("'", "").trim().split(" ")]);
  assert.equal(status, 0, stderr + second);
  const rows = jsonLines((await succeeds(["cat", `${input}.out`, "--flat"])).stdout);
  return rows.map((row) => Object.fromEntries(Object.entries(row).map(([name, value]) => [name, [value].flat()])));
}
