import assert from "node:assert/strict";
import { test } from "uvu";
import { fileWith, inspected, succeeds } from "../../support/command.ts";
import { eventFile, hparams, version } from "../../support/logs.ts";

test("inspect shows hyperparameters in full, and as text", async () => {
  const logged = hparams({
    rate: { case: "numberValue", value: 0.000123456789 },
    optimizer: { case: "stringValue", value: "adam\x1b[2J" },
    bias: { case: "boolValue", value: false },
    clip: { case: "numberValue", value: Number.POSITIVE_INFINITY },
  });
  const path = fileWith(await eventFile(version(), logged));
  assert.deepEqual((await inspected(path)).hparams, [
    { name: "bias", value: false },
    { name: "clip", value: "Infinity" },
    { name: "optimizer", value: "adam\x1b[2J" },
    { name: "rate", value: 0.000123456789 },
  ]);
  assert.match((await succeeds(["inspect", path])).stdout, /optimizer +adam\\u001b\[2J\n +rate +0\.000123456789\n/);
});

test.run();
