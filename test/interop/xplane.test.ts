import assert from "node:assert/strict";
import { test } from "uvu";
import { inspected } from "../support/command.ts";
import { temporaryFolder } from "../support/files.ts";
import { runPython } from "./python.ts";

test("inspect knows what TensorFlow's profiler writes", async () => {
  const { path, planes } = runPython("xplane.py", temporaryFolder());
  const report = await inspected(path);
  assert.deepEqual([report.type, report.planes], ["tensorflow.profiler.XSpace", planes]);
  assert.equal(report.events.find(({ name }) => name.endsWith("MatMul")).count, 3);
});

test.run();
