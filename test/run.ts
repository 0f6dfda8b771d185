// Runs uvu in a 256 MB heap. uvu alone exits 0 when it finds nothing or a file hides its tests, and never times out.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { readdirSync, readFileSync } from "node:fs";
import { stripVTControlCharacters } from "node:util";

/** These need more than Node, or take long, so they run only when named. */
const ON_REQUEST = /^(conformance|corpus|interop|package|runtimes|scaling)\//;
const TIMEOUT_MS = 20 * 60_000;

function stop(reason) {
  console.error(reason);
  process.exit(1);
}

const wanted = process.argv.slice(2).map((path) => path.replace(/^test\//, ""));
const files = readdirSync("test", { recursive: true })
  .map((file) => file.replaceAll("\\", "/"))
  .filter((file) => file.endsWith(".test.ts") && !file.includes("node_modules"))
  .filter((file) => (wanted.length > 0 ? wanted.some((path) => file.startsWith(path)) : !ON_REQUEST.test(file)));
if (files.length === 0) stop(`No test file starts with ${wanted.join(" or ")}.`);
for (const file of files) {
  const source = readFileSync(`test/${file}`, "utf8");
  if (!source.trimEnd().endsWith("test.run();")) stop(`test/${file} must end with test.run().`);
  if (/\btest\.(only|skip)\b/.test(source)) stop(`test/${file} hides tests with only or skip.`);
}

const pattern = `^(${files.map((file) => file.replaceAll(".", "\\.").replaceAll("/", "[\\\\/]")).join("|")})$`;
// Writing the coverage of all files takes more than any test does.
const heapMb = process.env.NODE_V8_COVERAGE ? 1024 : 256;
const flags = [`--max-old-space-size=${heapMb}`, "--expose-gc", "--import", "tsx"];
// With colours, uvu sets FORCE_COLOR, which changes what the programs that tests start print.
const uvu = spawn(process.execPath, [...flags, "node_modules/uvu/bin.js", "test", pattern, "--no-color"], {
  stdio: ["ignore", "pipe", "inherit"],
  timeout: TIMEOUT_MS,
});
let output = "";
uvu.stdout.on("data", (chunk) => {
  output += chunk;
  process.stdout.write(chunk);
});
const [status, signal] = await once(uvu, "close");
const totals = /Total: +(\d+)\s+Passed: +(\d+)/.exec(stripVTControlCharacters(output));
if (!totals) stop(`The tests stopped before their end (${signal ?? `exit code ${status}`}).`);
const [total, passed] = totals.slice(1).map(Number);
console.log(`${passed} passed, ${total - passed} failed`);
process.exit(status === 0 && total > 0 && passed === total ? 0 : 1);
