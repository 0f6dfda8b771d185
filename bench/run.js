// Usage: npm run bench -- [SECTION...]. Prints tables in Markdown.
import { execFileSync } from "node:child_process";
import { cpus } from "node:os";
import { fileURLToPath } from "node:url";

const SECTIONS = [
  "decode",
  "kept",
  "encode",
  "batch",
  "create",
  "tables",
  "shapes",
  "by-hand",
  "select",
  "select-small",
  "columns",
  "examples",
  "files",
  "command",
  "scalars",
  "shards",
  "workers",
  "text",
  "bytes",
  "memory",
];

const line = (cells) => console.log(`| ${cells.join(" | ")} |`);
const figure = (value) => Math.round(value).toLocaleString("en");

/** Measures a row in new processes, and gives the run whose ratio is the median. */
function medianRun(name, row, { runs = 3, references = [] }) {
  const script = fileURLToPath(new URL("measure.js", import.meta.url));
  const args = [...(process.versions.deno ? ["run", "-A"] : []), script, name, row];
  const results = Array.from({ length: runs }, () => {
    const figures = JSON.parse(execFileSync(process.execPath, args, { encoding: "utf8" }));
    const rivals = Object.keys(figures).filter((column) => column !== "tfwire" && !references.includes(column));
    return { figures, ratio: figures.tfwire / Math.max(...rivals.map((rival) => figures[rival])) };
  });
  return results.sort((a, b) => a.ratio - b.ratio)[runs >> 1];
}

/** A section exports `title`, `rows`, a list of names, and `measure(row)`, which gives figures by column. */
async function report(name) {
  const section = await import(`./sections/${name}.js`);
  const { title, rows } = section;
  console.log(`\n### ${title}\n`);
  const ratios = [];
  for (const row of rows) {
    const { figures, ratio } = medianRun(name, row, section);
    if (row === rows[0]) {
      const columns = [...Object.keys(figures), ...(ratio ? ["Ratio to the best rival"] : [])];
      line(["", ...columns]);
      line(["---", ...columns.map(() => "---:")]);
    }
    line([row, ...Object.values(figures).map(figure), ...(ratio ? [ratio.toFixed(2)] : [])]);
    if (ratio) ratios.push(ratio);
  }
  if (ratios.length < 3) return;
  const mean = ratios.reduce((product, ratio) => product * ratio) ** (1 / ratios.length);
  console.log(`\nGeometric mean ${mean.toFixed(2)}, lowest ${Math.min(...ratios).toFixed(2)}.`);
}

const chosen = process.argv.slice(2);
if (!chosen.every((name) => SECTIONS.includes(name))) throw new Error(`The sections are ${SECTIONS.join(", ")}.`);
const runtime = ["bun", "deno", "node"].find((name) => process.versions[name]);
console.log(`${runtime} ${process.versions[runtime]}, ${cpus().length} cores of ${cpus()[0].model}`);
for (const name of chosen.length > 0 ? chosen : SECTIONS) await report(name);
