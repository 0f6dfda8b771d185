import type { TensorEntry, TensorSet } from "../../files/tensors.ts";
import { jsonNumber } from "../../inspect/report.ts";
import { headingOf } from "../../inspect/subject.ts";
import { differenceOf } from "../../inspect/weights.ts";
import { plural } from "../../inspect/wording.ts";
import { type Command, type CommandContext, type OpenWeights, withWeights } from "../command.ts";
import { UsageError } from "../errors.ts";
import { formatReport, printReport } from "../output/report.ts";

type Differences = Record<"added" | "removed" | "reshaped" | "changed", object[]>;

function onlyIn(weights: TensorSet, others: TensorSet): object[] {
  const own = [...weights].filter(([name]) => !others.has(name));
  return own.map(([name, { dtype, shape }]) => ({ name, dtype, shape }));
}

/** Undefined if the two have the same dtype and values. */
async function changeOf(a: TensorEntry, b: TensorEntry): Promise<object | undefined> {
  const { count, greatest } = (await differenceOf(a, b)) ?? {};
  const isRetyped = a.dtype !== b.dtype;
  if (count === 0 && !isRetyped) return undefined;
  return {
    dtype: a.dtype,
    newDtype: isRetyped ? b.dtype : undefined,
    shape: a.shape,
    changedValues: count,
    greatestDifference: greatest === undefined ? undefined : jsonNumber(greatest),
  };
}

async function compare(first: TensorSet, second: TensorSet, { terminal }: CommandContext): Promise<Differences> {
  const found: Differences = {
    added: onlyIn(second, first),
    removed: onlyIn(first, second),
    reshaped: [],
    changed: [],
  };
  for (const [name, a] of first) {
    const b = second.get(name);
    if (!b) continue;
    terminal.progress({ file: name });
    if (`${a.shape}` !== `${b.shape}`) {
      const newDtype = a.dtype === b.dtype ? undefined : b.dtype;
      found.reshaped.push({ name, dtype: a.dtype, newDtype, shape: a.shape, newShape: b.shape });
      continue;
    }
    const change = await changeOf(a, b);
    if (change) found.changed.push({ name, ...change });
  }
  return found;
}

async function print(first: OpenWeights, second: OpenWeights, context: CommandContext): Promise<void> {
  const found = await compare(first.tensors, second.tensors, context);
  const otherPath = second.subject.path;
  const count = Object.values(found).flat().length;
  const verdict = count === 0 ? "the same weights" : `differences in ${plural(count, "weight")}`;
  const report = {
    ...headingOf(first.subject.place, "diff", `compared with ${otherPath}`),
    otherPath,
    result: count === 0 ? "same" : "different",
    unchanged: first.tensors.size + found.added.length - count,
    ...found,
  };
  const text = formatReport(report, context.options, { facts: { result: verdict } });
  await printReport(text, { problem: count > 0 ? `found ${verdict}` : undefined }, context.terminal);
}

export const diff: Command = {
  name: "diff",
  operands: "A B",
  summary: "compare two sets of weights",
  details: `Compares the weights of two SavedModels, checkpoints, frozen graphs or
safetensors files by name. It lists those that B adds, removes or reshapes, and
the greatest difference of each that changed. Exits with 0 only if all are the same.`,
  flags: ["all"],
  examples: ["training/ckpt-11 training/ckpt-12", "my_model/ weights.safetensors --json"],
  async run(path, context, [other]) {
    if (!other) throw new UsageError("diff takes A B, found one path");
    if (path === "-" && other === "-") throw new UsageError("standard input can be read only once");
    await withWeights(path, context, (first) => withWeights(other, context, (second) => print(first, second, context)));
  },
};
