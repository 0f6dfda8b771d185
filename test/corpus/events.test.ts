import assert from "node:assert/strict";
import { test } from "uvu";
import { readScalars } from "../../src/files/index.ts";
import { localFile } from "../../src/fs/index.ts";
import { corpusEntries } from "../support/corpus.ts";
import { toArray } from "../support/iterate.ts";

for (const { name, path, count, last } of corpusEntries("scalars")) {
  test(`readScalars reads what TensorBoard does from ${name}`, async () => {
    const scalars = await toArray(readScalars(localFile(path)));
    assert.equal(scalars.length, count);
    assert.deepEqual(
      scalars.slice(-last.length).map(({ tag, step, value }) => [tag, Number(step), value]),
      last,
    );
  });
}

test.run();
