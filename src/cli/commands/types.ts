import type { Context } from "../../inspect/context.ts";
import { wrongKind } from "../../inspect/faults.ts";
import { type Command, withPlace } from "../command.ts";
import { UsageError } from "../errors.ts";
import { encoded, writeOutput } from "../output/save.ts";
import { declarationsIn, HOW_TO_COMPILE } from "../type-names.ts";
import { moduleOf } from "../types/module.ts";

export const types: Command = {
  name: "types",
  operands: "SET",
  summary: "write a TypeScript module for a schema of your own",
  details: `Writes the type and the codec of each message in a descriptor set, and each enum.
Make the set with protoc --include_imports -o SET, or with buf build -o SET.`,
  flags: ["output"],
  examples: ["shop.binpb --output shop.ts"],
  async run(path, context) {
    if (context.options.json) throw new UsageError("types writes TypeScript, so it takes no --json");
    const settings: Context = { ...context.settings, type: "bytes", isRaw: true };
    await withPlace(await context.paths.operand(path), settings, async (subject) => {
      if (!subject.raw) throw wrongKind("a descriptor set", subject, HOW_TO_COMPILE);
      await writeOutput(encoded([[moduleOf(declarationsIn(subject.raw))]]), [subject.place], context);
    });
  },
};
