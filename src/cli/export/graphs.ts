// `export --to frozen`, `memmapped` and `tfjs`, which all start from a frozen model.

import { join } from "node:path";
import { freezeModel } from "../../files/convert/freeze-model.ts";
import { graphChunks } from "../../files/convert/graph-chunks.ts";
import { tfjsParts } from "../../files/convert/to-tfjs.ts";
import { TFJS_MODEL_FILE, writeTfjs } from "../../files/convert/write-tfjs.ts";
import { FileError, hasCode } from "../../files/file-error.ts";
import { baseName } from "../../files/io/paths.ts";
import { frozenPackage } from "../../files/memmapped/write.ts";
import { MODEL_FILES, openedModel, pickGraph } from "../../files/saved-model/open.ts";
import { localDirectory } from "../../fs/directory.ts";
import type { FrozenModel, FrozenTensor } from "../../graph/freeze/ends.ts";
import { heldAs } from "../../graph/tfjs/dtypes.ts";
import { wrongKind } from "../../inspect/faults.ts";
import { graphFacts } from "../../inspect/messages/graph.ts";
import { isOf } from "../../inspect/messages/types.ts";
import { type Place, placeAt } from "../../inspect/place.ts";
import { openModelAt } from "../../inspect/saved-model.ts";
import type { Subject } from "../../inspect/subject.ts";
import { GraphDef } from "../../messages/graph/graph.ts";
import { printable } from "../../reflect/printable.ts";
import { show } from "../../wire/errors.ts";
import type { CommandContext } from "../command.ts";
import { CommandError, UsageError } from "../errors.ts";
import { formatReport } from "../output/report.ts";
import { checkNoInput, interruptible, writeOutput } from "../output/save.ts";

/** A frozen model, with the files that it came from. */
export interface Frozen extends FrozenModel {
  files: Place[];
}

const SHOWN_OUTPUTS = 5;
const TFJS_PACKAGE = "@tensorflow/tfjs";

async function freezeSavedModel(subject: Subject, { options, settings }: CommandContext): Promise<Frozen> {
  if (options.outputs) throw new UsageError("--outputs is for a bare graph: a SavedModel takes --signature");
  const { origin } = await openModelAt(subject.place, settings);
  const model = openedModel(origin, pickGraph(origin.message));
  const frozen = await freezeModel(model, { signature: options.signature }).catch((error) => {
    if (!hasCode(error, "AMBIGUOUS", "NOT_FOUND") || error.option !== "signature") throw error;
    throw new FileError(error.code, `${error.reason} (--signature)`);
  });
  const { files = [] } = (await subject.weights?.()) ?? {};
  return { ...frozen, files: files.map((file) => placeAt(subject.place.root, file)) };
}

/** Freezes a SavedModel, or cuts a bare graph to the outputs that were asked for. */
export async function freezeSubject(subject: Subject, context: CommandContext): Promise<Frozen> {
  if (subject.kind === "savedModel") return freezeSavedModel(subject, context);
  const { message: found, place } = subject;
  if (!found || !isOf(GraphDef, found)) {
    const hint = MODEL_FILES.includes(baseName(place.path)) ? "pass its folder" : "";
    throw wrongKind("a SavedModel or a frozen graph", subject, hint);
  }
  const { signature, outputs, limits } = context.options;
  if (signature !== undefined) throw new UsageError("--signature is for a SavedModel: a bare graph takes --outputs");
  if (!outputs) {
    const likely =
      graphFacts(found.message)
        .likelyOutputs?.slice(0, SHOWN_OUTPUTS)
        .map(({ name }) => show(name)) ?? [];
    throw new UsageError(`a bare graph needs --outputs${likely.length > 0 ? `, such as ${likely.join(" or ")}` : ""}`);
  }
  const frozen = await freezeModel(found.message, { outputs: outputs.map((name) => name.trim()), ...limits });
  return { ...frozen, files: [place] };
}

function rowsOf(tensors: Record<string, FrozenTensor>, rest: (tensor: FrozenTensor) => object): object[] {
  return Object.entries(tensors).map(([name, tensor]) => ({
    name,
    dtype: tensor.dtype,
    shape: tensor.shape ?? null,
    ...rest(tensor),
  }));
}

/** Writes one file: a GraphDef, or a memmapped package. */
export async function exportGraph(frozen: Frozen, isMemmapped: boolean, context: CommandContext): Promise<void> {
  const { options, terminal } = context;
  const { output = "-", limits } = options;
  const chunks = isMemmapped
    ? frozenPackage(frozen.graph, { maxBytes: limits.maxBytes })
    : graphChunks(frozen.graph, limits);
  await writeOutput(chunks, frozen.files, context);
  if (output === "-") return;
  const [inputs, outputs] = [frozen.inputs, frozen.outputs].map((each) =>
    rowsOf(each, ({ name }) => ({ tensor: name })),
  );
  const heading = isMemmapped
    ? { kind: "memmapped", title: "a memmapped package" }
    : { kind: "frozen", title: "a frozen graph" };
  const report = { path: output, ...heading, nodes: frozen.graph.node.length, inputs, outputs };
  await terminal.print(formatReport(report, options, { isWhole: true }));
}

/** A name from the model as a string of JavaScript, which stays one in a page's script too. */
function literal(text: string): string {
  return printable(JSON.stringify(text)).replaceAll("<", "\\u003c");
}

function loadingLines({ inputs, outputs }: FrozenModel, folder: string, isAsync: boolean): string[] {
  const feeds = Object.entries(inputs).map(([key, { dtype, shape = [1] }]) => {
    const sizes = `[${shape.map((size) => (size < 0 ? 1 : size)).join(", ")}]`;
    const held = heldAs(dtype);
    const value =
      held === "string" ? `tf.fill(${sizes}, "")` : `tf.zeros(${sizes}${held === "float32" ? "" : `, "${held}"`})`;
    return `${/^[a-z]\w*$/i.test(key) ? key : `[${literal(key)}]`}: ${value}`;
  });
  const names = Object.keys(outputs).map(literal);
  const [result, wanted] = names.length === 1 ? ["output", names[0]] : ["outputs", `[${names.join(", ")}]`];
  const path = join(folder, TFJS_MODEL_FILE).replaceAll("\\", "/");
  return [
    `import * as tf from ${literal(TFJS_PACKAGE)};`,
    "// In Node, also pass { fetchFunc: async (path) => new Response(await readFile(path)) }.",
    `const model = await tf.loadGraphModel(${literal(path)});`,
    `const ${result} = ${isAsync ? "await model.executeAsync" : "model.execute"}({ ${feeds.join(", ")} }, ${wanted});`,
  ];
}

/** Writes a folder for TensorFlow.js. */
export async function exportTfjs(frozen: Frozen, folder: string, context: CommandContext): Promise<void> {
  const { options, terminal } = context;
  const model = tfjsParts(frozen, options.limits);
  await checkNoInput([join(folder, TFJS_MODEL_FILE)], frozen.files, context);
  const shards = await interruptible((signal) => writeTfjs(localDirectory(folder), model, { signal })).catch(
    (error) => {
      // The fault is not in the model, which is what the caller would blame.
      throw error instanceof FileError ? new CommandError(`${folder}: ${error.message}`, { cause: error }) : error;
    },
  );
  const [inputs, outputs] = [frozen.inputs, frozen.outputs].map((each) =>
    rowsOf(each, ({ dtype }) => ({ dtype: dtype && heldAs(dtype) })),
  );
  const dataSize = model.weights.reduce((size, { length }) => size + length, 0);
  const report = {
    path: folder,
    kind: "tfjs",
    title: "a model for TensorFlow.js",
    shards: shards.length,
    dataSize,
    inputs,
    outputs,
  };
  const code = loadingLines(frozen, folder, model.isAsync);
  if (options.json) return terminal.print(formatReport({ ...report, code: code.join("\n") }, options));
  await terminal.print(
    `${formatReport(report, options, { isWhole: true })}\nLoad it with\n${code.map((line) => `  ${line}\n`).join("")}`,
  );
}
