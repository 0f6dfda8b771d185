// Files that can be read in two ways, and the flags that settle which.
import assert from "node:assert/strict";
import { test } from "uvu";
import { mended, packed, refused } from "../../../support/pack.ts";

const TABLE = "name,n\nAda,1\nBo,2\n";
const ROWS = [
  { name: ["Ada"], n: [1] },
  { name: ["Bo"], n: [2] },
];

for (const footer of [
  "Total,3\n",
  "TOTAL:,3\nSource: survey,\n",
  "\nGrand total,3\n\n\n",
  "Average,1.5\n",
  "(2 rows)\n",
  "Source: survey, 2024\n",
  ",\nMade by us,\n",
  "Figures are not final yet,\nAsk us,\n",
  '"Total" is left out, as of May, 2024\n',
]) {
  test(`the footer ${JSON.stringify(footer)} is refused, with the flag that leaves it out`, async () => {
    await refused(TABLE + footer, /\(--skip-footer \d leaves out/);
    assert.deepEqual(await mended(TABLE + footer), ROWS);
  });
}

test("a total is found below too short a --skip-footer, and in the middle", async () => {
  await refused(`${TABLE}Total,3\nSource: us,\n`, /--skip-footer 2/, "--skip-footer", "1");
  const text = "name,n\nAda,1\nSubtotal,1\nBo,2\nTotal,3\n";
  assert.deepEqual(await mended(text), ROWS);
  assert.deepEqual((await packed(text, "--totals", "skip")).report.notes, ["Left out 2 rows of totals."]);
  for (const flags of [
    ["--totals", "keep"],
    ["--skip-footer", "0"],
  ])
    assert.equal((await packed(text, ...flags)).rows.length, 4);
  await refused(TABLE, /expected 3 rows for --skip-footer, found 2/, "--skip-footer", "3");
});

test("rows that only look a little like a footer are data", async () => {
  for (const rest of ["Cy,\n", "Ada Lovelace,\n", "total,5\nCy,3\n", "Total Recall,5\nCy,3\n"]) {
    assert.equal((await packed(TABLE + rest)).rows.length, 1 + rest.split("\n").length);
  }
});

for (const [text, line, names, ...flags] of [
  ["# of guests,city\nfew,Paris\nmany,Rome\n", 1, ["# of guests", "city"], "--header-line", "1"],
  ["movie genres\nAction|Comedy\nDrama|War\n", 1, ["movie genres"], "--delimiter", "tab"],
  ["full name\nSmith, John\nDoe, Jane\n", 1, ["full name"], "--delimiter", "tab"],
  ["full name,\nAda,x\nBo,y\n", 1, ["full name", "column2"], "--header-line", "1"],
  ["Our people\nname,city\nAda,Oslo\n", 1, ["name", "city"], "--header-line", "2"],
]) {
  test(`${JSON.stringify(text)} may have a title or not, and the error names both ways`, async () => {
    await refused(text, new RegExp(`line ${line}: expected a header.*${flags.join(" ")}`));
    assert.deepEqual(Object.keys((await packed(text, ...flags)).rows[0]), names);
  });
}

test("a row of units is refused, with the flag that leaves it out", async () => {
  const text = "name,n\n-,kg\nAda,1\nBo,2\n";
  await refused(text, /--skip 1 leaves out a row of units/);
  assert.deepEqual((await packed(text, "--skip", "1")).rows[0], { name: ["Ada"], n: ["1"] });
});

test("a name that starts with a number sign is the header above numbers", async () => {
  assert.deepEqual((await packed("# of guests,city\n3,Paris\n")).rows, [{ "# of guests": ["3"], city: ["Paris"] }]);
});

test("a mark that may group thousands is in doubt on any line, and any line may settle it", async () => {
  const plain = "x;1\n".repeat(100_000);
  await refused(`name;n\n${plain}y;1.234\n`, /line 100002, column 2: .*may be in the thousands/);
  assert.equal(
    (await packed(`name;n\ny;1,234\n${plain}y;1,5\n`)).report.title,
    "100,002 records from CSV with semicolons and decimal commas",
  );
});

for (const [name, text, expected] of [
  ["quotes that would swallow rows", 'id\tt\n1\t"a\n2\tb\n3\tc"\n', ['"a', "b", 'c"']],
  ["such quotes among commas", 'id,t\n1,"a\n2,b\n3,c"\n', ['"a', "b", 'c"']],
  ["a quote that is never closed", 'id\tt\n1\t"a\n2\tb\n', ['"a', "b"]],
  ["quotes both around a cell and inside one", 'id\tt\n1\t"a"\n2\t5" disk\n', ['"a"', '5" disk']],
  ["no header", "1,a\n2,b\n", ["a", "b"]],
  ["a name twice", "t,t\n1,a\n", ["a"]],
  ["a column with no name", "a,,b\n,x,\n1,y,\n", ["x", "y"]],
  ["a header that repeats", "n,t\n1,a\nn,t\n2,b\n", ["a", "b"]],
  ["a short row", "n,t,u\n1,a\n2,b,\n", ["a", "b"]],
]) {
  test(`the error names a way past ${name}`, async () => {
    assert.deepEqual(
      (await mended(text)).map((row) => Object.values(row).at(-1)[0]),
      expected,
    );
  });
}

test("tabs may still have quoted line breaks, and --quotes settles a doubt", async () => {
  assert.deepEqual((await packed('id\tt\n1\t"a\nb"\n')).rows[0].t, ["a\nb"]);
  assert.deepEqual((await packed('id\tt\n1\t"a\n2\tb"\n', "--quotes")).rows[0].t, ["a\n2\tb"]);
});

test.run();
