import { show } from "../../wire/errors.ts";
import { type Command, type CommandContext, withPlace, withWeights } from "../command.ts";
import { UsageError } from "../errors.ts";
import { exportGraph, exportTfjs, freezeSubject } from "../export/graphs.ts";
import { exportSafetensors } from "../export/weights.ts";
import { choice, type Options } from "../options.ts";
import { isUrl, statOf } from "../paths.ts";

const FORMATS = ["safetensors", "tfjs", "frozen", "memmapped"] as const;
type Format = (typeof FORMATS)[number];

/** A name like these asks for a format that we do not write, or for the one whose ending it has. */
const TELLING_ENDING = /\.(npz|npy|h5|keras|pth?|onnx|gguf|pb|pbtxt|tflite|json|csv|safetensors)$/i;
const ENDINGS: Record<Format, readonly string[]> = {
  safetensors: ["safetensors"],
  tfjs: [],
  frozen: ["pb"],
  memmapped: ["pb"],
};

function checkFlags(format: Format, { only, signature, outputs }: Options): void {
  if (format !== "safetensors" && only)
    throw new UsageError(`--only chooses weights for safetensors, not for ${format}`);
  if (format === "safetensors" && (signature !== undefined || outputs)) {
    throw new UsageError(`--${outputs ? "outputs" : "signature"} needs --to tfjs, frozen or memmapped`);
  }
}

async function checkFolder(output: string): Promise<void> {
  if (output === "-") throw new UsageError("--to tfjs writes several files: pass --output FOLDER");
  if (isUrl(output)) throw new UsageError("--output takes a path on this machine, not a URL");
  const stats = await statOf(output);
  if (stats ? !stats.isDirectory() : TELLING_ENDING.test(output)) {
    throw new UsageError(`--to tfjs writes a folder with model.json in it, and ${show(output)} names a file`);
  }
}

function checkFile(format: Format, { options: { output = "-", json, to }, terminal }: CommandContext): void {
  const ending = TELLING_ENDING.exec(output)?.[1].toLowerCase();
  if (ending && !ENDINGS[format].includes(ending)) {
    const writes = to
      ? `--to ${format} writes ${format === "frozen" ? "a binary GraphDef" : format}`
      : "without --to, export writes only safetensors";
    throw new UsageError(`${writes}, which ${show(output)} is not`);
  }
  if (output !== "-") return;
  if (json) throw new UsageError("--json describes the file that was written: pass --output FILE");
  if (terminal.isInteractive) {
    throw new UsageError("binary output would garble the terminal: pass --output FILE, or redirect it");
  }
}

/** The command `export`. */
export const exportWeights: Command = {
  name: "export",
  operands: "MODEL",
  summary: "convert a model for TensorFlow.js, freeze it, or write its weights",
  details: `Writes a model in the format that --to names:

  safetensors  each weight once, for PyTorch or JAX (the default)
  tfjs         a folder that TensorFlow.js loads and runs
  frozen       a GraphDef with the weights as constants
  memmapped    a frozen graph whose weights TensorFlow maps into memory

MODEL is a SavedModel, or a frozen graph with --outputs. For safetensors it may
also be a checkpoint, and a tensor whose dtype that format lacks is left out with
a warning. A model that would give other numbers than TensorFlow is refused.`,
  flags: ["to", "output", "signature", "outputs", "only"],
  examples: [
    "my_model/ --to tfjs --output web_model",
    "my_model/ --to frozen --signature serving_default -o frozen_graph.pb",
    "frozen_graph.pb --outputs logits --to tfjs -o web_model",
    "my_model/ --output weights.safetensors",
    "training/ckpt-12 --only 'dense*' -o weights.safetensors",
  ],
  async run(path, context) {
    const { options, paths, settings } = context;
    const { output = "-" } = options;
    const format = choice("to", options.to, FORMATS) ?? "safetensors";
    checkFlags(format, options);
    if (output === "") throw new UsageError("a path cannot be empty");
    if (format === "tfjs") await checkFolder(output);
    else checkFile(format, context);
    if (format === "safetensors") return withWeights(path, context, (weights) => exportSafetensors(weights, context));
    await withPlace(await paths.operand(path), settings, async (subject) => {
      const frozen = await freezeSubject(subject, context);
      await (format === "tfjs"
        ? exportTfjs(frozen, output, context)
        : exportGraph(frozen, format === "memmapped", context));
    });
  },
};
