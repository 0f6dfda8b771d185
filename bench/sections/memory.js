import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

const FILES = {
  "TFRecord, plain": ["records", "none"],
  "TFRecord, gzip": ["records", "gzip"],
  "snapshot, plain": ["snapshot", "none"],
  "snapshot, gzip": ["snapshot", "gzip"],
};

export const title = "Streaming 2 GB on disk: peak memory above an idle process, and speed";
export const rows = Object.keys(FILES);
export const runs = 1;

export function measure(row) {
  const folder = mkdtempSync(join(tmpdir(), "tfwire-"));
  const script = fileURLToPath(new URL("../stream.js", import.meta.url));
  const run = (step) => JSON.parse(execFileSync(process.execPath, [script, step, ...FILES[row], folder]));
  try {
    const [idle, writing, reading] = ["idle", "write", "read"].map(run);
    return {
      "Writing, MB": writing.peak - idle.peak,
      "Reading, MB": reading.peak - idle.peak,
      "Writing, MB/s": writing.speed,
      "Reading, MB/s": reading.speed,
    };
  } finally {
    rmSync(folder, { recursive: true });
  }
}
