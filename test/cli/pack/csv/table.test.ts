import assert from "node:assert/strict";
import { test } from "uvu";
import { packed, refused } from "../../../support/pack.ts";

const CLEAN = 'id,note,price\n1,"a, ""b""\nc",1.5\n2,d,20\n';
const ROWS = [
  { id: ["1"], note: ['a, "b"\nc'], price: [1.5] },
  { id: ["2"], note: ["d"], price: [20] },
];

for (const [name, text, ...flags] of [
  ["a clean file", CLEAN],
  ["a BOM and CRLF", '\ufeff"id",note,price\r\n1,"a, ""b""\nc",1.5\r\n2,d,20'],
  ["CR", 'id,note,price\r1,"a, ""b""\nc",1.5\r2,d,20\r'],
  ["semicolons and decimal commas", 'id;note;price\n1;"a, ""b""\nc";1,5\n2;d;20\n'],
  ["tabs", 'id\tnote\tprice\n1\t"a, ""b""\nc"\t1.5\n2\td\t20\n'],
  ["a sep= line", 'sep=:\nid:note:price\n1:"a, ""b""\nc":1.5\n2:d:20\n'],
  ["spaces after commas", 'id, note, price\n1, "a, ""b""\nc", 1.5\n2, d, 20\n'],
  ["empty rows and columns", ',,,,\n,id,note,price,\n\n,1,"a, ""b""\nc",1.5,\n,,,,\n,2,d,20,\n \n'],
  ["a padded title", `Prices,,\n,,\n${CLEAN}`],
  ["a bare title", `Prices of 2024\n${CLEAN}`],
  ["comments above the header", `# prices, in euros\n${CLEAN}`],
  ["any title, with --header-line", `"Made,by",us\n\n${CLEAN}`, "--header-line", "3"],
  ["a delimiter of several bytes", 'id¦note¦price\n1¦"a, ""b""\nc"¦1.5\n2¦d¦20\n', "--delimiter", "¦"],
  ["a given dialect", 'id~note~price\n1~"a, ""b""\nc"~1,500\n2~d~20\n', "--delimiter", "~", "--decimal", ","],
]) {
  test(`CSV with ${name} gives the same rows`, async () => {
    assert.deepEqual((await packed(text, ...flags)).rows, ROWS);
  });
}

test("a skipped title is reported", async () => {
  assert.match((await packed(`Prices,,\n${CLEAN}`)).report.notes[0], /header is on line 2/);
});

test("a single column keeps the other delimiters in its cells", async () => {
  assert.deepEqual((await packed("text\na; b\nc\nd|e\n")).rows, [
    { text: ["a; b"] },
    { text: ["c"] },
    { text: ["d|e"] },
  ]);
});

test("a row may have many columns", async () => {
  const cells = Array.from({ length: 300 }, (_, at) => at);
  const { rows } = await packed(`${cells.map((at) => `c${at}`)}\n${cells}\n`);
  assert.deepEqual(Object.values(rows[0]).map(Number), cells);
});

test("row labels under no name, and years as names, are kept", async () => {
  assert.deepEqual((await packed(",n,2019\n0,1,5\n")).rows, [{ column1: ["0"], n: ["1"], 2019: ["5"] }]);
});

for (const [text, pattern, ...flags] of [
  ['a,b\n"x\ny",1\n2\n', /line 4, column 2: expected 2 cells as on line 1, found 1/],
  ["a,b\n1,2,3\n", /line 2, column 3: .*needs quotes; --header-line/],
  ['a,b\n1,"x\n2,y\n', /line 2, column 2: expected a closing quote/],
  ['a,b\n1,"x" y\n', /line 2, column 2: expected the cell to end at its closing quote/],
  ["a,b,a\n1,2,3\n", /line 1, column 3: expected the name "a" once/],
  ["a,,c\n1,2,3\n", /line 2, column 2: expected a name for this column/],
  ["a,b\n1,2\na,b\n", /line 3.*the header again/],
  ["5.1,rose\n4.9,iris\n", /line 1, column 1: expected a column's name, found "5.1"/],
  ["a;b\nx;1.200\n", /line 2, column 2: .*may be in the thousands/],
  ["tags\na;b\nc;d\n", /may be a title/],
  ["a,b;c\n1,2;3\n", /found commas and semicolons/],
  [Buffer.from("a,b\n1,caf\xe9\n", "latin1"), /line 2: expected UTF-8/],
  [Buffer.from("\ufeffa,b\n", "utf16le"), /line 1: expected UTF-8/],
  ['"a,b\n1,2\n', /line 1, column 1: expected a closing quote/],
  ['"a" b\n1\n', /line 1, column 1: expected the cell to end/],
  [`${"a".repeat(10_001)}\n1\n`, /a name of at most 10,000/],
  [`a,b\n1${",".repeat(160_000)}\n2,3\n`, /at most 160,000 cells/],
  [",,\n", /found neither/],
  ["a,b\n", /only a header/],
  ["\n", /an empty input/],
  [`a\n"${"x\n".repeat(99)}`, /closing quote.*--max-bytes/, "--max-bytes", "50"],
]) {
  test(`CSV is refused for ${pattern.source}`, () => refused(text, pattern, ...flags));
}

test.run();
