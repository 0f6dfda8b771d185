import { constantOf } from "../../graph/attrs.ts";
import { aboutConstant, constantReader } from "../../graph/constants.ts";
import { type FrozenModel, type FrozenTensor, feedsOf, namedResult } from "../../graph/freeze/ends.ts";
import { inlineCalls } from "../../graph/freeze/inline.ts";
import { writeGraph } from "../../graph/freeze/write.ts";
import { bodiesOf, type Node, nodesOf } from "../../graph/nodes.ts";
import { shapeJson, topologyJson, typeJson, type WeightSpec, weightBytes } from "../../graph/tfjs/artifacts.ts";
import { isHeld, narrow, type TfjsDType } from "../../graph/tfjs/dtypes.ts";
import { lowerToTfjs } from "../../graph/tfjs/lower.ts";
import { limitsOf } from "../../options/limits.ts";
import { parseOptions } from "../../options/options.ts";
import { dtypeOf, type Tensor } from "../../tensor/dtypes.ts";
import { concatBytes } from "../../wire/bytes.ts";
import { isPlainObject } from "../../wire/kinds.ts";
import { inFile, wrongArgument } from "../file-error.ts";
import { READ_OPTIONS, type ReadOptions } from "../io/source.ts";
import { refuseNodes } from "./refusals.ts";

/** A model as `tf.io.fromMemory` takes it. */
export interface TfjsModel {
  format: "graph-model";
  convertedBy: string;
  signature: object;
  modelTopology: object;
  weightSpecs: WeightSpec[];
  weightData: ArrayBuffer;
}

/** A converted model whose weights still view those of the frozen graph. */
export interface TfjsParts extends Omit<TfjsModel, "weightData"> {
  weights: Uint8Array[];
  /** Whether it runs only with `executeAsync`. */
  isAsync: boolean;
}

/** The ops for which TensorFlow.js has to wait for values. */
const ASYNC_OP = /^(Stateless(If|While)|Switch|Merge|Where|NonMaxSuppression.*)$/;

function signatureJson(tensors: Record<string, FrozenTensor>, names: string[]): object {
  return Object.fromEntries(
    Object.entries(tensors).map(([key, { dtype, shape }], at) => [
      key,
      { name: names[at], ...(dtype && { dtype: typeJson(dtype) }), tensorShape: shapeJson(shape) },
    ]),
  );
}

function convert({ graph: frozen, inputs, outputs }: FrozenModel, options: ReadOptions): TfjsParts {
  const limits = limitsOf(options);
  const fetches = Object.values(outputs).map(({ name }) => name);
  const main = inlineCalls(frozen, { feeds: feedsOf(inputs), fetches, targets: [] }, [], limits);
  const unheld = Object.values(outputs).flatMap(({ dtype }, at) =>
    dtype && !isHeld(dtype) ? { node: { ...main.results[at].node }, reason: `as an output of ${dtype}` } : [],
  );
  const refusals = [...lowerToTfjs(main, limits), ...unheld];
  const args = new Set(main.args);
  for (const node of nodesOf(main)) {
    if (node.op === "Placeholder" && !args.has(node)) refusals.push({ node, reason: "that is not among the inputs" });
  }
  main.results = Object.entries(outputs).map(([key, { dtype }], at) => namedResult(key, main.results[at], dtype));

  const read = constantReader(limits);
  const tensors = new Map<Node, Tensor<TfjsDType>>();
  for (const node of bodiesOf(main).flatMap((body) => nodesOf(body))) {
    const proto = constantOf(node);
    if (!proto || !isHeld(dtypeOf(proto.dtype))) continue;
    const tensor = narrow(aboutConstant(node.name, () => read(proto)));
    if (typeof tensor === "string") refusals.push({ node, reason: tensor });
    else tensors.set(node, tensor);
  }
  refuseNodes("ops that TensorFlow.js computes as TensorFlow does", refusals);

  const written = writeGraph(main, "indexes");
  return {
    format: "graph-model",
    convertedBy: "tfwire",
    signature: { inputs: signatureJson(inputs, written.args), outputs: signatureJson(outputs, written.results) },
    modelTopology: topologyJson(written.graph, frozen),
    weightSpecs: Array.from(tensors, ([node, { shape, dtype }]) => ({ name: written.nameOf(node), shape, dtype })),
    weights: Array.from(tensors.values(), weightBytes),
    isAsync: written.graph.node.some(({ op }) => ASYNC_OP.test(op)),
  };
}

/** What `toTfjs` gives, before the weights are copied into one buffer. */
export function tfjsParts(frozen: FrozenModel, options: ReadOptions): TfjsParts {
  return inFile({}, () => convert(frozen, options));
}

/**
 * Converts a frozen model for TensorFlow.js: `tf.loadGraphModel(tf.io.fromMemory(await toTfjs(frozen)))`. What that
 * would compute otherwise than TensorFlow is rewritten, or else refused in one `FileError` that names each node.
 */
export async function toTfjs(frozen: FrozenModel, options?: ReadOptions): Promise<TfjsModel> {
  if (!Array.isArray(frozen?.graph?.node) || !isPlainObject(frozen.inputs) || !isPlainObject(frozen.outputs)) {
    throw wrongArgument("a model from freezeModel", frozen);
  }
  const settings = parseOptions(options, READ_OPTIONS);
  settings.signal?.throwIfAborted();
  const { weights, isAsync: _, ...model } = tfjsParts(frozen, settings);
  return { ...model, weightData: concatBytes(weights).buffer };
}
