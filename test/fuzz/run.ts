// Usage: npm run fuzz -- [--runs N] [--seed N] [TARGET...]
// A module in targets/ exports `samples`, a list of { bytes, parse }. `parse` gets a mutation of `bytes`, repairs
// its checksums if the format has any, and must give a value or one of our errors.
import { readdirSync } from "node:fs";
import { parseArgs } from "node:util";
import { DecodeError, FileError, ParseError } from "../../src/index.ts";
import { toHex } from "../support/bytes.ts";
import { randomBelow } from "../support/random.ts";
import { mutate } from "./mutate.ts";

const { values, positionals } = parseArgs({
  options: { runs: { type: "string", default: "20000" }, seed: { type: "string", default: "1" } },
  allowPositionals: true,
});
const all = readdirSync(new URL("targets", import.meta.url)).map((file) => file.replace(/\.ts$/, ""));

/** Returns whether the input was accepted, and throws for a fault of ours. */
async function attempt(parse, input) {
  try {
    await parse(input);
    return true;
  } catch (error) {
    if (![DecodeError, FileError, ParseError].some((Ours) => error instanceof Ours)) throw error;
    return false;
  }
}

async function fuzz(name) {
  const { samples } = await import(`./targets/${name}.ts`);
  for (const { bytes, parse } of samples) await parse(bytes.slice());
  const donors = samples.map(({ bytes }) => bytes);
  const below = randomBelow(Number(values.seed));
  let accepted = 0;
  let slowest = 0;
  for (let run = 0; run < Number(values.runs); run++) {
    const index = below(samples.length);
    const input = mutate(samples[index].bytes, below, donors);
    const start = performance.now();
    try {
      if (await attempt(samples[index].parse, input.slice())) accepted++;
    } catch (error) {
      console.error(`${name}: run ${run}, sample ${index}, input ${toHex(input)}\n`, error);
      return false;
    }
    slowest = Math.max(slowest, performance.now() - start);
  }
  console.log(`${name}: ${values.runs} inputs, ${accepted} accepted, the slowest in ${Math.ceil(slowest)} ms`);
  return true;
}

// Most inputs end in an error, and its stack trace would cost more than the parsing.
Error.stackTraceLimit = 4;
const results = [];
for (const name of positionals.length > 0 ? positionals : all) results.push(await fuzz(name));
const passed = results.filter(Boolean).length;
console.log(`${passed} passed, ${results.length - passed} failed`);
process.exit(passed === results.length ? 0 : 1);
