import { openMemmapped } from "../../../src/files/index.ts";
import { join } from "../../support/bytes.ts";
import { casesOf } from "../../support/cases.ts";
import { readBytes } from "../../support/files.ts";

async function parse(bytes) {
  const opened = await openMemmapped(bytes);
  for (const name of opened.names) await opened.region(name);
  for (const { name } of (await opened.graph()).node) await opened.tensor(name);
}

export const samples = casesOf("memmapped")
  .filter(({ error }) => !error)
  .flatMap(({ path }) => {
    const bytes = readBytes(path);
    const footer = bytes.subarray(-8);
    const start = Number(new DataView(bytes.buffer).getBigUint64(bytes.length - 8, true));
    // A change of length before the directory spoils the footer, so the directory is also mutated by itself.
    const withDirectory = (directory) => parse(join(bytes.subarray(0, start), directory, footer));
    return [
      { bytes, parse },
      { bytes: bytes.slice(start, -8), parse: withDirectory },
    ];
  });
