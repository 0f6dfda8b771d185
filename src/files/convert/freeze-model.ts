import { getType, placeholderAttrs } from "../../graph/attrs.ts";
import { foldConditions } from "../../graph/freeze/conditions.ts";
import { dropSideEffects } from "../../graph/freeze/effects.ts";
import {
  describe,
  type FrozenModel,
  type FrozenTensor,
  feedsOf,
  namedResult,
  placeholderShape,
} from "../../graph/freeze/ends.ts";
import { inlineCalls, tensorName } from "../../graph/freeze/inline.ts";
import { bypassIdentities, pruneFunctions } from "../../graph/freeze/prune.ts";
import { storedValues } from "../../graph/freeze/restore.ts";
import { passVariablesByValue } from "../../graph/freeze/variables.ts";
import { writeGraph } from "../../graph/freeze/write.ts";
import {
  type Body,
  baseType,
  bodiesOf,
  isIdentity,
  isVariable,
  type Node,
  nodesOf,
  outputOf,
  type Refusal,
} from "../../graph/nodes.ts";
import { GraphDef } from "../../messages/graph/graph.ts";
import { limitsOf } from "../../options/limits.ts";
import { parseOptions, refuseOption, text } from "../../options/options.ts";
import { show } from "../../wire/errors.ts";
import { member } from "../../wire/fields.ts";
import { FileError, inFile, placed, wrongArgument } from "../file-error.ts";
import { READ_OPTIONS, type ReadOptions } from "../io/source.ts";
import { assetDefs, type OpenedSavedModel } from "../saved-model/open.ts";
import { initOps, type Signature, type SignatureTensor } from "../saved-model/signatures.ts";
import { refuseNodes } from "./refusals.ts";
import { setValues } from "./values.ts";

/** What `freezeModel` takes. */
export interface FreezeOptions extends ReadOptions {
  /** For a SavedModel. By default `serving_default`, or else the only one. */
  signature?: string | undefined;
  /** For a bare graph, which needs them: the tensors to compute, such as `logits` or `split:1`. */
  outputs?: readonly string[] | undefined;
}

const DEFAULT_SIGNATURE = "serving_default";
const EXPECTED = "a graph that depends on its inputs and weights alone";

/** The ops that need something which is no part of a graph: a filled table, a queue's runner, a Python function. */
const NEEDS_SETUP = /^(Anonymous)?(Mutable\w*)?HashTable|^\w*(Queue|Reader)(V2)?$|Iterator|PyFunc/;

function pickSignature({ signatures }: OpenedSavedModel, name: string | undefined): Signature {
  const [only, second] = signatures.values();
  const found = signatures.get(name ?? DEFAULT_SIGNATURE) ?? (name === undefined && !second ? only : undefined);
  if (found) return found;
  if (!only) {
    const reason = "expected a signature, found none (save the model with Keras's export, or pass signatures to save)";
    throw new FileError("NOT_FOUND", reason);
  }
  const reason = `expected a signature named ${show(name ?? DEFAULT_SIGNATURE)}, found ${[...signatures.keys()].map(show).join(", ")}`;
  throw new FileError(name === undefined ? "AMBIGUOUS" : "NOT_FOUND", reason, { option: "signature" });
}

/** In the order of their keys, as TensorFlow has them. A file holds them in any. */
function plainTensors(tensors: Record<string, SignatureTensor>): Record<string, FrozenTensor> {
  return Object.fromEntries(
    Object.keys(tensors)
      .sort()
      .map((key) => {
        const { kind, name, dtype, shape } = tensors[key];
        if (name && dtype) return [key, { name, dtype, shape: shape && [...shape] }];
        const found = kind === "tensor" ? "one without a name or a dtype" : `a ${kind} one`;
        throw new FileError("UNSUPPORTED", `expected a plain tensor for ${show(key)} of the signature, found ${found}`);
      }),
  );
}

function allNodes(main: Body): Node[] {
  return bodiesOf(main).flatMap((body) => nodesOf(body));
}

function setupRefusals(nodes: readonly Node[]): Refusal[] {
  return nodes.flatMap((node) => (NEEDS_SETUP.test(node.op) ? { node, reason: "that has to be set up" } : []));
}

function frozenModel(main: Body, source: GraphDef, { inputs, outputs }: Omit<FrozenModel, "graph">): FrozenModel {
  const { graph, args, results } = writeGraph(main, "labels");
  const renamed = (tensors: Record<string, FrozenTensor>, names: string[]): Record<string, FrozenTensor> =>
    Object.fromEntries(Object.entries(tensors).map(([key, tensor], at) => [key, { ...tensor, name: names[at] }]));
  // What some ops mean depends on the version that wrote them.
  return {
    graph: { ...graph, versions: source.versions },
    inputs: renamed(inputs, args),
    outputs: renamed(outputs, results),
  };
}

async function freezeSignature(
  model: OpenedSavedModel,
  signature: Signature,
  options: ReadOptions,
): Promise<FrozenModel> {
  const { metaGraph } = model;
  const { graphDef = GraphDef.create(), metaInfoDef } = metaGraph;
  const [inputs, outputs] = [signature.inputs, signature.outputs].map(plainTensors);
  const fetches = Object.values(outputs).map(({ name }) => name);
  // What runs at loading may change a variable too.
  const cut = { feeds: feedsOf(inputs), fetches, targets: initOps(metaGraph) };
  const main = inlineCalls(graphDef, cut, metaInfoDef?.strippedOpList?.op ?? [], options);
  foldConditions(main);
  const variables = passVariablesByValue(main);
  dropSideEffects(main);
  bypassIdentities(main);
  pruneFunctions(main);

  const nodes = allNodes(main);
  const refusals = setupRefusals(nodes);
  const assets = new Set(
    assetDefs(metaGraph).map(({ tensorInfo }) => tensorName(member(tensorInfo?.encoding, "name") ?? "")),
  );
  const args = new Set(main.args);
  for (const node of nodesOf(main).filter((each) => !args.has(each))) {
    if (assets.has(node.name)) refusals.push({ node, reason: "that is the path of an asset" });
    else if (node.op === "Placeholder") refusals.push({ node, reason: "that the signature does not feed" });
  }
  const stored = nodes.some(isVariable) ? storedValues(metaGraph, limitsOf(options)) : undefined;
  const needed = nodes.flatMap((node) => {
    const variable = variables.get(node);
    if (!variable) return [];
    const value = metaGraph.saverDef ? stored?.get(variable.id) : { key: node.name, slice: "" };
    if (variable.changedBy) refusals.push({ node: variable.changedBy, reason: `on the variable ${show(node.name)}` });
    else if (!value) refusals.push({ node, reason: "that the checkpoint does not restore" });
    return value ? [[node, variable, value] as const] : [];
  });
  refuseNodes(EXPECTED, refusals);

  if (needed.length > 0) await setValues(needed, await model.variables(options), options);
  main.results = Object.entries(outputs).map(([key, { dtype }], at) => namedResult(key, main.results[at], dtype));
  return frozenModel(main, graphDef, { inputs, outputs });
}

function freezeGraph(graph: GraphDef, names: readonly string[], options: ReadOptions): FrozenModel {
  // An object puts keys that are numbers first.
  const fetches = Object.keys(Object.fromEntries(names.map((name) => [tensorName(name), name])));
  const main = inlineCalls(graph, { feeds: new Map(), fetches, targets: [] }, [], options);
  foldConditions(main);
  dropSideEffects(main);
  const outputs = Object.fromEntries(fetches.map((key, at) => [key, describe(main.results[at], key)]));
  const wasIdentity = main.results.map(({ node }) => isIdentity(node));
  bypassIdentities(main);
  pruneFunctions(main);

  const nodes = allNodes(main);
  const unfrozen = nodes.filter(isVariable).map((node) => ({ node }));
  refuseNodes("a frozen graph, or the SavedModel that has the variables' values", unfrozen);
  refuseNodes(EXPECTED, setupRefusals(nodes));

  main.results = main.results.map((edge, at) =>
    wasIdentity[at] ? namedResult(fetches[at], edge, outputs[fetches[at]].dtype) : edge,
  );
  const placeholders = new Map(nodesOf(main).flatMap((node) => (node.op === "Placeholder" ? [[node.name, node]] : [])));
  for (const node of placeholders.values()) {
    node.attr = placeholderAttrs(baseType(getType(node, "dtype")), placeholderShape(node, graph));
  }
  const inputs = Object.fromEntries(
    [...placeholders.keys()].sort().map((key) => [key, describe(outputOf(placeholders.get(key) as Node), key)]),
  );
  main.args = Object.keys(inputs).map((key) => placeholders.get(key) as Node);
  return frozenModel(main, graph, { inputs, outputs });
}

function tensorNames(given: unknown, name: string): readonly string[] {
  const isList = Array.isArray(given) && given.length > 0 && given.every((each) => typeof each === "string");
  return isList ? given : refuseOption(name, "an array of one or more tensors' names", given);
}

/**
 * One signature of a SavedModel as a graph that stands alone: calls are inlined, variables are constants, and all
 * that the outputs do not need is gone. A bare graph whose weights are constants already is cut to its `outputs`.
 */
export async function freezeModel(model: OpenedSavedModel | GraphDef, options?: FreezeOptions): Promise<FrozenModel> {
  if (Array.isArray((model as GraphDef)?.node)) {
    const { outputs, ...settings } = parseOptions(options, READ_OPTIONS, { outputs: tensorNames });
    settings.signal?.throwIfAborted();
    return inFile({}, () => freezeGraph(model as GraphDef, tensorNames(outputs, "outputs"), settings));
  }
  const opened = model as OpenedSavedModel;
  if (!opened?.origin) throw wrongArgument("a model from openSavedModel, or a GraphDef", model);
  const { signature, ...given } = parseOptions(options, READ_OPTIONS, { signature: text });
  const { opening } = opened.origin;
  const settings = { signal: opening.signal, ...limitsOf(opening), ...given };
  settings.signal?.throwIfAborted();
  return freezeSignature(opened, pickSignature(opened, signature), settings).catch((error) => {
    throw placed(error, {});
  });
}
