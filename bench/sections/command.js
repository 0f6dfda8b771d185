import { execFileSync } from "node:child_process";
import { closeSync, mkdtempSync, openSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { bestSeconds } from "../tensorflow.js";
import { mapValues } from "../timing.js";

const ROWS = 200_000;
const CLI = fileURLToPath(new URL("../../dist/cli.js", import.meta.url));

/** A cell of each column, given a number that looks random. */
const COLUMNS = [
  ...Array(9).fill(["int64_list", (n) => n % 1000]),
  ...Array(8).fill(["float_list", (n) => ((n % 10_000) / 100).toFixed(2)]),
  ["bytes_list", (n) => `city${n % 500}`],
  ["bytes_list", (n) => `k${n % 5}`],
  [
    "bytes_list",
    (n) => [`some words ${n % 1e6}`, `"left, right ${n % 1000}"`, `café ${n % 1000}`][Math.max(0, (n % 10) - 7)],
  ],
];

export const title = "The command on a table of 20 columns, with its start, beside a loop in Python, rows a second";
export const rows = ["pack", "cat"];
export const runs = 1;

function tableText() {
  let state = 1;
  function next() {
    state = (state * 48271) % 2147483647;
    return state;
  }
  const lines = Array.from({ length: ROWS }, () => COLUMNS.map(([, cell]) => cell(next())));
  return `${[COLUMNS.map((_, at) => `c${at}`), ...lines].join("\n")}\n`;
}

export async function measure(row) {
  const folder = mkdtempSync(join(tmpdir(), "tfwire-"));
  const [table, path] = [join(folder, "table.csv"), join(folder, "records")];

  function tfwire(...args) {
    const output = openSync(join(folder, "printed"), "w");
    execFileSync(process.execPath, [...(process.versions.deno ? ["run", "-A"] : []), CLI, ...args], {
      stdio: ["ignore", output, "inherit"],
    });
    closeSync(output);
  }

  const jobs = { pack: () => tfwire("pack", table, "--output", path), cat: () => tfwire("cat", path) };
  try {
    writeFileSync(table, tableText());
    jobs.pack();
    const theirs = { kind: row === "pack" ? "packing" : "printing", table, path, kinds: COLUMNS.map(([kind]) => kind) };
    return mapValues(await bestSeconds({ tfwire: jobs[row] }, "Python", theirs, 2), (seconds) => ROWS / seconds);
  } finally {
    rmSync(folder, { recursive: true });
  }
}
