// Usage: npm run bench -- [SECTION...]. Each row is measured in a process of its own, and printed as Markdown.
import { execFileSync } from "node:child_process";
import { cpus } from "node:os";
import { fileURLToPath } from "node:url";

const SECTIONS = ["decode", "encode", "columns", "text", "bytes", "memory"];

const line = (cells) => console.log(`| ${cells.join(" | ")} |`);
const figure = (value) => Math.round(value).toLocaleString("en");

/** `section` exports `rows`, a list of names, and `measure(row)`, which gives figures by column. */
function measureApart(section, row) {
  const program = `const { measure } = await import(${JSON.stringify(section.href)});
    console.log(JSON.stringify(await measure(${JSON.stringify(row)})));`;
  const options = { encoding: "utf8", cwd: fileURLToPath(new URL(".", import.meta.url)) };
  return JSON.parse(execFileSync(process.execPath, ["--input-type=module", "-e", program], options));
}

async function report(name) {
  const section = new URL(`sections/${name}.js`, import.meta.url);
  const { title, rows, references = [] } = await import(section);
  console.log(`\n### ${title}\n`);
  const ratios = [];
  for (const row of rows) {
    const figures = measureApart(section, row);
    const rivals = Object.keys(figures).filter((column) => column !== "tfwire" && !references.includes(column));
    const ratio = figures.tfwire && figures.tfwire / Math.max(...rivals.map((rival) => figures[rival]));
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
console.log(`Node ${process.versions.node}, ${cpus().length} cores of ${cpus()[0].model}`);
for (const name of chosen.length > 0 ? chosen : SECTIONS) await report(name);
