import assert from "node:assert/strict";
import { test } from "uvu";
import { XSpace } from "../../../src/index.ts";
import { inspect } from "../../../src/inspect/index.ts";

test("a profile's events are summed by name, the longest first", async () => {
  const events = [
    { metadataId: 1n, durationPs: 10n ** 9n },
    { metadataId: 2n, durationPs: 2n * 10n ** 9n, data: { case: "numOccurrences", value: 4n } },
    { metadataId: 2n, durationPs: 10n ** 9n },
  ];
  const eventMetadata = new Map([
    [1n, { name: "Add" }],
    [2n, { name: "MatMul" }],
  ]);
  const space = XSpace.create({ planes: [{ name: "/host:CPU", lines: [{ events }], eventMetadata }] });
  assert.deepEqual((await inspect(XSpace.encode(space))).events, [
    { name: "MatMul", plane: "/host:CPU", count: 5, time: 0.003 },
    { name: "Add", plane: "/host:CPU", count: 1, time: 0.001 },
  ]);
});

test.run();
