// `export --to safetensors`.

import { FileError } from "../../files/file-error.ts";
import { globOf } from "../../files/find/names.ts";
import { storedName } from "../../files/safetensors/header.ts";
import { safetensorsChunks } from "../../files/safetensors/write.ts";
import type { TensorSet } from "../../files/tensors.ts";
import { totalFacts } from "../../inspect/weights.ts";
import { show } from "../../wire/errors.ts";
import type { CommandContext, OpenWeights } from "../command.ts";
import { formatReport } from "../output/report.ts";
import { writeOutput } from "../output/save.ts";

/** A pattern matches a whole name, or the layer or scope that a name starts with. One that matches none is a mistake. */
function chosen(tensors: TensorSet, patterns: readonly string[]): TensorSet {
  const names = new Set<string>();
  for (const pattern of patterns) {
    const globs = [pattern, `${pattern.replace(/\/$/, "")}/*`].map(globOf);
    // A name may itself hold what a pattern would take for a class.
    const matches = [...tensors.keys()].filter((name) => name === pattern || globs.some((glob) => glob.test(name)));
    if (matches.length === 0) {
      const [example] = tensors.keys();
      throw new FileError(
        "NOT_FOUND",
        `expected a weight that matches ${show(pattern)}, found only others, such as ${show(example)}`,
      );
    }
    for (const name of matches) names.add(name);
  }
  return new Map([...tensors].filter(([name]) => names.has(name)));
}

/** Writes the weights that safetensors can hold, and warns of the others. */
export async function exportSafetensors(
  { tensors: all, subject, inputs }: OpenWeights,
  context: CommandContext,
): Promise<void> {
  const { options, terminal } = context;
  const tensors = options.only ? chosen(all, options.only) : all;
  const kept = new Map([...tensors].filter(([, { dtype }]) => storedName(dtype)));
  const leftOut = [...tensors].flatMap(([name, { dtype }]) => (kept.has(name) ? [] : { name, dtype }));
  for (const { name, dtype } of leftOut) {
    await terminal.warn(`${subject.path}: left out ${JSON.stringify(name)}, as safetensors has no ${dtype}`);
  }
  if (kept.size === 0) throw new FileError("UNSUPPORTED", "expected a tensor that safetensors can hold, found none");
  const { output = "-" } = options;
  const totals = totalFacts(kept.values());
  async function* withProgress(): AsyncGenerator<Uint8Array> {
    let done = 0;
    for await (const chunk of safetensorsChunks(kept)) {
      done += chunk.length;
      terminal.progress({ file: output, unit: "byte", done, total: totals.dataSize });
      yield chunk;
    }
  }
  await writeOutput(withProgress(), inputs, context);
  if (output === "-") return;
  const report = { path: output, kind: "safetensors", title: "a safetensors file", tensorCount: kept.size, ...totals };
  await terminal.print(formatReport(options.json ? { ...report, leftOut } : report, options));
}
