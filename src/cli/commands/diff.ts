import { measureCell, type Row, shapeCell } from "../../inspect/report/cells.ts";
import type { Report } from "../../inspect/report/summary.ts";
import { plural } from "../../inspect/report/wording.ts";
import { differenceOf } from "../../inspect/weights/difference.ts";
import type { ListedTensor } from "../../inspect/weights/listed.ts";
import type { Context } from "../context.ts";
import { UsageError } from "../errors.ts";
import { formatReport } from "../output/report.ts";
import { displayName } from "../paths.ts";
import { type Weights, withWeights } from "../weights.ts";
import type { Command } from "./command.ts";

type Differences = Record<"added" | "removed" | "reshaped" | "changed", Row[]>;

function onlyIn(weights: Weights, others: Weights): Row[] {
  const own = [...weights].filter(([name]) => !others.has(name));
  return own.map(([name, { dtype, shape }]) => ({ name, dtype, shape: shapeCell(shape) }));
}

/** Undefined if the two have the same dtype and values. */
async function changeOf(a: ListedTensor, b: ListedTensor): Promise<Row | undefined> {
  const { count, greatest } = differenceOf(await a.read(), await b.read()) ?? {};
  const isRetyped = a.dtype !== b.dtype;
  if (count === 0 && !isRetyped) return undefined;
  return {
    dtype: a.dtype,
    newDtype: isRetyped ? b.dtype : undefined,
    shape: shapeCell(a.shape),
    changedValues: count,
    greatestDifference: greatest === undefined ? undefined : measureCell(greatest),
  };
}

async function compare(first: Weights, second: Weights, { terminal }: Context): Promise<Differences> {
  const found: Differences = {
    added: onlyIn(second, first),
    removed: onlyIn(first, second),
    reshaped: [],
    changed: [],
  };
  for (const [name, a] of first) {
    const b = second.get(name);
    if (!b) continue;
    terminal.progress(() => name);
    if (`${a.shape}` !== `${b.shape}`) {
      const newDtype = a.dtype === b.dtype ? undefined : b.dtype;
      found.reshaped.push({ name, dtype: a.dtype, newDtype, shape: shapeCell(a.shape), newShape: shapeCell(b.shape) });
      continue;
    }
    const change = await changeOf(a, b);
    if (change) found.changed.push({ name, ...change });
  }
  return found;
}

async function print(paths: string[], first: Weights, second: Weights, context: Context): Promise<void> {
  const found = await compare(first, second, context);
  const [path, other] = paths.map(displayName);
  const count = Object.values(found).flat().length;
  const verdict = count === 0 ? "the same weights" : `differences in ${plural(count, "weight")}`;
  const report: Report = {
    path,
    kind: "diff",
    title: `compared with ${other}`,
    facts: {
      otherPath: { json: other, text: "" },
      result: { json: count === 0 ? "same" : "different", text: verdict },
      unchanged: first.size + found.added.length - count,
    },
    tables: Object.entries(found).map(([name, rows]) => ({ name, rows })),
  };
  await context.terminal.print(formatReport(report, context.options));
  if (count > 0) throw new Error(`found ${verdict}`);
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
    await withWeights(path, context, (first) =>
      withWeights(other, context, (second) => print([path, other], first, second, context)),
    );
  },
};
