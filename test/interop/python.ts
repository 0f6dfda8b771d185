import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { projectPath } from "../support/files.ts";

/** Runs a script from this folder with the Python in TF_PYTHON. It gets `request` as JSON, and prints JSON. */
export function runPython(script, request) {
  assert.ok(process.env.TF_PYTHON, "Set TF_PYTHON to a Python that has TensorFlow.");
  const output = execFileSync(process.env.TF_PYTHON, [projectPath(`test/interop/${script}`)], {
    input: JSON.stringify(request),
    env: { ...process.env, TF_CPP_MIN_LOG_LEVEL: "3", CUDA_VISIBLE_DEVICES: "", PYTHONPATH: projectPath("fixtures") },
    stdio: "pipe",
    maxBuffer: 2 ** 28,
    // TensorFlow waits forever on some malformed snapshots.
    timeout: 300_000,
  });
  return JSON.parse(output);
}
