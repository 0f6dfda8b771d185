import { spawn } from "node:child_process";
import { createInterface } from "node:readline";
import { fileURLToPath } from "node:url";

const ROUNDS = 3;

/**
 * The best seconds of each of `ours`, and of `job` in `jobs.py` if TF_PYTHON is set, under the name `theirs`. They
 * take turns, so that a change in the machine's load falls on all of them.
 */
export async function bestSeconds(ours, theirs, job, rounds = ROUNDS) {
  const script = fileURLToPath(new URL("jobs.py", import.meta.url));
  const python = process.env.TF_PYTHON && spawn(process.env.TF_PYTHON, [script], { stdio: ["pipe", "pipe", "ignore"] });
  const answers = python && createInterface(python.stdout)[Symbol.asyncIterator]();
  const best = {};

  async function answer() {
    const { done, value } = await answers.next();
    if (done) throw new Error(`${script} failed.`);
    return Number(value);
  }

  try {
    // Its first line says that it has started, and no longer takes a core.
    if (python) await answer();
    for (let round = 0; round < rounds; round++) {
      for (const [name, run] of Object.entries(ours)) {
        const start = performance.now();
        await run();
        best[name] = Math.min(best[name] ?? Infinity, (performance.now() - start) / 1000);
      }
      if (!python) continue;
      python.stdin.write(`${JSON.stringify(job)}\n`);
      best[theirs] = Math.min(best[theirs] ?? Infinity, await answer());
    }
    return best;
  } finally {
    if (python) python.stdin.end();
  }
}
