#!/usr/bin/env node
import { run } from "./run.ts";

run(process.argv.slice(2), process).then((status) => {
  // Standard input may still be open, as under `tail -f`, and would keep the process alive. All output is written.
  process.exit(status);
});
