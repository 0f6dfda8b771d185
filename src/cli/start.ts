// `npm start`: the command itself, or with no arguments a tour of it over files that TensorFlow wrote.

import { run } from "./run.ts";

const TOUR = [
  ["inspect", "fixtures/cases/saved_model/tf2"],
  ["inspect", "fixtures/cases/distributed/auto"],
  ["cat", "fixtures/cases/distributed/auto", "--limit", "3"],
  ["decode", "fixtures/cases/save/gzip/snapshot.metadata"],
];

async function tour(): Promise<number> {
  for (const args of TOUR) {
    process.stdout.write(`$ tfwire ${args.join(" ")}\n`);
    const status = await run(args, process);
    if (status !== 0) return status;
    process.stdout.write("\n");
  }
  process.stdout.write("Try a file of your own: npm start -- inspect PATH\nAll commands: npm start -- --help\n");
  return 0;
}

const args = process.argv.slice(2);
// npm moves to the package's root, but the user's paths start where they typed them.
if (args.length > 0) process.chdir(process.env.INIT_CWD ?? ".");
(args.length > 0 ? run(args, process) : tour()).then((status) => process.exit(status));
