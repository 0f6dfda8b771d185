import { FileError } from "../../files/file-error.ts";
import { STORED_NAMES } from "../../files/safetensors/format.ts";
import { type PendingTensor, safetensorsChunks } from "../../files/safetensors/write-safetensors.ts";
import { type ListedTensor, totalCells } from "../../inspect/weights/listed.ts";
import type { NumericData } from "../../tensor/dtypes.ts";
import { bytesOf } from "../../wire/bytes.ts";
import { show } from "../../wire/errors.ts";
import type { Context } from "../context.ts";
import { UsageError } from "../errors.ts";
import { formatReport } from "../output/report.ts";
import { writeOutput } from "../output/save.ts";
import { displayName } from "../paths.ts";
import { type Weights, withWeights } from "../weights.ts";
import type { Command } from "./command.ts";

/** A name like these asks for a format that we do not write. */
const OTHER_FORMAT = /\.(npz|npy|h5|keras|pth?|onnx|gguf|pb|tflite|json|csv)$/i;

function pending(name: string, { dtype, shape, read, chunks }: ListedTensor, { terminal }: Context): PendingTensor {
  return {
    dtype,
    shape,
    async *chunks() {
      terminal.progress(() => name);
      yield* chunks ? chunks() : [bytesOf((await read()).data as NumericData)];
    },
  };
}

async function write(weights: Weights, path: string, context: Context): Promise<void> {
  const { options, terminal } = context;
  const kept = new Map<string, PendingTensor>();
  const leftOut: { name: string; dtype: string }[] = [];
  for (const [name, tensor] of weights) {
    if (STORED_NAMES[tensor.dtype]) kept.set(name, pending(name, tensor, context));
    else leftOut.push({ name, dtype: tensor.dtype });
  }
  for (const { name, dtype } of leftOut) {
    await terminal.warn(`${displayName(path)}: left out ${JSON.stringify(name)}, as safetensors has no ${dtype}`);
  }
  if (kept.size === 0) throw new FileError("UNSUPPORTED", "expected a tensor that safetensors can hold, found none");
  await writeOutput(safetensorsChunks(kept), context);
  const { output = "-" } = options;
  if (output === "-") return;
  const report = {
    path: output,
    kind: "safetensors",
    title: "a safetensors file",
    facts: { tensorCount: kept.size, ...totalCells([...kept.values()]) },
    tables: options.json ? [{ name: "leftOut", rows: leftOut }] : [],
  };
  await terminal.print(formatReport(report, options));
}

function checkOutput({ options: { output = "-", json }, terminal }: Context): void {
  if (OTHER_FORMAT.test(output)) throw new UsageError(`export writes only safetensors, which ${show(output)} is not`);
  if (output !== "-") return;
  if (json) throw new UsageError("--json describes the file that was written: pass --output FILE");
  if (terminal.isInteractive) {
    throw new UsageError("binary output would garble the terminal: pass --output FILE, or redirect it");
  }
}

export const exportWeights: Command = {
  name: "export",
  operands: "MODEL",
  summary: "write a model's weights as safetensors",
  details: `Writes each weight of a SavedModel, a checkpoint or a frozen graph once, under
the name that inspect shows, as a safetensors file for PyTorch or JAX. A tensor
whose dtype that format lacks, such as string, is left out with a warning.`,
  flags: ["output"],
  examples: ["my_model/ --output weights.safetensors", "training/ckpt-12 -o weights.safetensors"],
  async run(path, context) {
    checkOutput(context);
    await withWeights(path, context, (weights) => write(weights, path, context));
  },
};
