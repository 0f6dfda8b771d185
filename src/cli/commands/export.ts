import { FileError } from "../../files/file-error.ts";
import { storedName } from "../../files/safetensors/header.ts";
import { safetensorsChunks } from "../../files/safetensors/write.ts";
import { totalFacts } from "../../inspect/weights.ts";
import { show } from "../../wire/errors.ts";
import { type Command, type CommandContext, type OpenWeights, withWeights } from "../command.ts";
import { UsageError } from "../errors.ts";
import { formatReport } from "../output/report.ts";
import { writeOutput } from "../output/save.ts";

/** A name like these asks for a format that we do not write. */
const OTHER_FORMAT = /\.(npz|npy|h5|keras|pth?|onnx|gguf|pb|tflite|json|csv)$/i;

async function write({ tensors, subject, inputs }: OpenWeights, context: CommandContext): Promise<void> {
  const { options, terminal } = context;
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

function checkOutput({ options: { output = "-", json }, terminal }: CommandContext): void {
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
    await withWeights(path, context, (weights) => write(weights, context));
  },
};
