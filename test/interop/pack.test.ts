import assert from "node:assert/strict";
import { join } from "node:path";
import { test } from "uvu";
import { folderWith, succeeds } from "../support/command.ts";
import { randomBelow } from "../support/random.ts";
import { runPython } from "./python.ts";

const below = randomBelow();
const DTYPES = { id: "int64", zip: "string", price: "float32", note: "string" };
const ROWS = Array.from({ length: 300 }, (_, at) => ({
  id: 2n ** 63n - 1n - BigInt(at),
  zip: String(below(99_999)).padStart(5, "0"),
  price: `${below(2000) - 1000}.${below(100)}e${below(8) - 6}`,
  note: ["", 'a "b", c', "line\r\nbreak", "日本語 🙂"][at % 4],
}));
const csvLine = ({ id, zip, price, note }) => `${id},${zip},${price},"${note.replaceAll('"', '""')}"\r\n`;
const jsonLine = ({ id, zip, price, note }) =>
  `{"id":[${id},-1],"zip":"${zip}","price":[${price},NaN],"note":${JSON.stringify(note)}}\n`;
const folder = folderWith({
  "table.csv": `\ufeffid,zip,price,note\r\n${ROWS.map(csvLine).join("")}`,
  "table.jsonl": ROWS.map(jsonLine).join(""),
});

test("TensorFlow parses from pack's records the values that Python reads from the table", async () => {
  const jobs = [];
  for (const name of ["table.csv", "table.jsonl"]) {
    for (const [compression, ...flags] of [[""], ["GZIP", "--shards", "3"], ["ZLIB", "--shards", "1"], ["SNAPPY"]]) {
      const [input, output] = [join(folder, name), join(folder, `out${jobs.length}`)];
      await succeeds(["pack", input, "--output", output, "--compression", compression || "none", ...flags]);
      jobs.push({ input, pattern: `${output}*`, compression, dtypes: DTYPES });
    }
  }
  const answers = runPython("pack.py", jobs);
  assert.deepEqual(
    answers.map(({ parsed }) => parsed.length),
    jobs.map(() => ROWS.length),
  );
  for (const { parsed, expected } of answers) assert.deepEqual(parsed, expected);
});

test.run();
