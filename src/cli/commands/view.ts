import type { Command } from "../command.ts";

export const view: Command = {
  name: "view",
  operands: "[PATH]",
  summary: "look at files in a browser",
  details: "",
  flags: ["output", "no-open", "port"],
  examples: ["logs/"],
  async run() {},
};
