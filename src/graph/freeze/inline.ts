// The first pass: from a GraphDef to the linked nodes that some outputs need, with every call replaced by its function.

import type { AttrValue } from "../../messages/graph/attr-value.ts";
import type { FunctionDef } from "../../messages/graph/function.ts";
import type { GraphDef } from "../../messages/graph/graph.ts";
import type { NodeDef } from "../../messages/graph/node-def.ts";
import { OpDef } from "../../messages/graph/op-def.ts";
import type { Limits } from "../../options/limits.ts";
import { partialShapeOf } from "../../tensor/shape.ts";
import { DecodeError, maxDepthOf, show, tooDeep } from "../../wire/errors.ts";
import { attrsOf, getList, listAttr, OUTPUT_SHAPES, placeholderAttrs } from "../attrs.ts";
import {
  type Body,
  badGraph,
  type Edge,
  functionsOf,
  isCondition,
  isLoop,
  type Node,
  newNode,
  outputOf,
} from "../nodes.ts";
import { allOps } from "../tfjs/ops.ts";
import { functionNames, isCall, Library } from "./library.ts";

/** The part of a graph to take. Tensors are named as `node` or `node:1`. */
export interface Cut {
  /** Placeholders, by the tensor that each takes the place of. */
  feeds: ReadonlyMap<string, Node>;
  fetches: readonly string[];
  /** Nodes that run for their side effects. */
  targets: readonly string[];
}

/** The main graph, or one use of a function. */
interface Scope {
  /** The function's name. */
  name?: string;
  defs: ReadonlyMap<string, NodeDef>;
  nodes: Map<string, Node>;
  /** Arguments or feeds, by `tensorName`. */
  given: ReadonlyMap<string, Edge>;
  /** Stands for the call. Within a condition or loop of TensorFlow 1, nodes without inputs must wait for it. */
  start?: Node;
  /** How many conditions and loops lie around it. */
  depth: number;
}

/** The one spelling of a tensor of the main graph: the first output goes by its node's name. */
export function tensorName(given: string): string {
  return given.replace(/:0$/, "");
}

function signatureOf({ signature }: FunctionDef): OpDef {
  return signature ?? OpDef.create();
}

/** Other attributes that start with `_` place or compile nodes, and may name some that are about to go. */
function ownAttrs({ attr }: NodeDef): Map<string, AttrValue> {
  return new Map([...attr].filter(([name]) => !name.startsWith("_") || name === OUTPUT_SHAPES));
}

/** The later passes count on the inputs of the ops that they know. */
function checkInputs({ name, op, inputs }: Node): void {
  const least = allOps().get(op)?.inputs ?? Number(/^(Ref)?(Enter|Exit|NextIteration|LoopCond|Bitcast)$/.test(op));
  if (inputs.length >= least) return;
  throw badGraph(`expected ${least} or more inputs for the ${op} named ${show(name)}, found ${inputs.length}`);
}

function checkFunctions(node: Node): void {
  const bodies = functionsOf(node);
  const argCount = node.inputs.length - Number(isCondition(node));
  const [cond, body] = ["cond", "body"].map((name) => node.functions?.get(name)?.[0]);
  const fits = isLoop(node)
    ? cond?.results.length === 1 && body?.results.length === argCount
    : bodies.length > 0 && bodies.every(({ results }) => results.length === bodies[0].results.length);
  if (fits && bodies.every(({ args }) => args.length === argCount)) return;
  throw badGraph(`expected functions that fit the inputs and outputs of node ${show(node.name)}, found others`);
}

class Inliner {
  readonly #library: Library;
  readonly #maxDepth: number;
  /** Nodes whose inputs are still to be linked. A list, and no recursion, since graphs are deep. */
  readonly #pending: [Node, NodeDef, Scope][] = [];

  constructor(library: Library, limits: Limits) {
    this.#library = library;
    this.#maxDepth = maxDepthOf(limits);
  }

  main(graph: GraphDef, { feeds, fetches, targets }: Cut): Body {
    const given = new Map(Array.from(feeds, ([name, node]) => [tensorName(name), outputOf(node)]));
    const scope: Scope = { defs: this.#library.index(graph.node), nodes: new Map(), given, depth: 0 };
    const body: Body = {
      name: "",
      args: [...feeds.values()],
      results: fetches.map((name) => this.#edge(name, scope)),
      resultTypes: [],
      targets: targets.map((name) => this.#node(name.replace(/:\d+$/, ""), scope)),
    };
    for (let next = this.#pending.pop(); next; next = this.#pending.pop()) this.#link(...next);
    return body;
  }

  #node(name: string, scope: Scope, user?: NodeDef): Node {
    const known = scope.nodes.get(name);
    if (known) return known;
    const def = scope.defs.get(name);
    if (!def) {
      const place = scope.name === undefined ? "" : ` in function ${show(scope.name)}`;
      const role = user ? `, an input of ${show(user.name)}` : "";
      throw badGraph(`expected a node named ${show(name)}${place}${role}, found none`);
    }
    const node = newNode(name, def.op, [], ownAttrs(def));
    scope.nodes.set(name, node);
    this.#pending.push([node, def, scope]);
    return node;
  }

  #edge(input: string, scope: Scope, user?: NodeDef): Edge {
    const given = scope.given.get(tensorName(input));
    if (given) return given;
    const [, name, output, offset = "0"] = /^(.*?)(?::([A-Za-z_]\w*))?(?::(\d{1,9}))?$/s.exec(input) as string[];
    const node = this.#node(name, scope, user);
    if (output === undefined) return outputOf(node, Number(offset));
    const index = this.#library.outputIndex(scope.defs.get(name) as NodeDef, output, Number(offset));
    return { node, index, label: `${output}:${offset}` };
  }

  #link(node: Node, def: NodeDef, scope: Scope): void {
    if (scope.name === undefined) this.#library.checkCalls(def);
    for (const input of def.input) {
      const name = input.slice(1);
      if (input[0] === "^") node.controls.push(scope.given.get(name)?.node ?? this.#node(name, scope, def));
      else node.inputs.push(this.#edge(input, scope, def));
    }
    checkInputs(node);
    if (def.input.length === 0 && scope.start) node.controls.push(scope.start);
    const [callee = ""] = isCall(def.op) ? functionNames(def.attr.get("f") ?? { value: undefined }) : [def.op];
    if (isCall(def.op) || this.#library.has(callee)) {
      this.#inline(node, this.#library.functionNamed(callee), scope.depth);
      return;
    }
    for (const [name, value] of node.attr) {
      const bodies = functionNames(value).map((each) => this.#copy(each, scope.depth + 1));
      if (bodies.length > 0) node.functions = (node.functions ?? new Map()).set(name, bodies);
    }
    if (isLoop(node) || isCondition(node)) checkFunctions(node);
  }

  /** Starts on one use of a function, and gives its results and targets. */
  #enter(def: FunctionDef, args: readonly Edge[], depth: number, start?: Node): Omit<Body, "args"> {
    const { name, inputArg, outputArg } = signatureOf(def);
    if ([...inputArg, ...outputArg].some(({ type, numberAttr }) => !type || numberAttr)) {
      throw badGraph(`expected function ${show(name)} to state its dtypes, found a template`);
    }
    if (args.length !== inputArg.length) {
      throw badGraph(`expected ${inputArg.length} arguments for function ${show(name)}, found ${args.length}`);
    }
    const given = new Map(inputArg.map((arg, at) => [arg.name, args[at]]));
    const scope: Scope = { name, defs: this.#library.index(def.nodeDef), nodes: new Map(), given, start, depth };
    return {
      name,
      results: outputArg.map((arg) => this.#edge(def.ret.get(arg.name) ?? arg.name, scope)),
      resultTypes: outputArg.map(({ type }) => type),
      targets: Array.from(def.controlRet.values(), (target) => this.#node(target, scope)),
    };
  }

  /** The call becomes an `IdentityN` of the function's results, so that what points at it stays right. */
  #inline(call: Node, def: FunctionDef, depth: number): void {
    const T = listAttr({ type: signatureOf(def).inputArg.map(({ type }) => type) });
    const start = {
      ...newNode(`${call.name}/start`, "IdentityN", call.inputs, attrsOf({ T })),
      controls: call.controls,
    };
    const args = call.inputs.map((_, at) => outputOf(start, at));
    const { results, resultTypes, targets } = this.#enter(def, args, depth, start);
    const attr = attrsOf({ T: listAttr({ type: resultTypes }) });
    Object.assign(call, { op: "IdentityN", inputs: results, controls: [start, ...targets], attr });
  }

  #copy(name: string, depth: number): Body {
    if (depth > this.#maxDepth) throw new DecodeError("TOO_DEEP", `functions ${tooDeep(this.#maxDepth)}`, "GraphDef");
    const def = this.#library.functionNamed(name);
    const args = signatureOf(def).inputArg.map((arg, at) => {
      const stated = def.argAttr.get(at);
      const shape = (stated && getList(stated, OUTPUT_SHAPES)?.shape[0]) ?? getList(def, "_input_shapes")?.shape[at];
      return newNode(arg.name, "Placeholder", [], placeholderAttrs(arg.type, shape && partialShapeOf(shape)));
    });
    const edges = args.map((arg) => outputOf(arg));
    return { ...this.#enter(def, edges, depth), args };
  }
}

/** Links the nodes that a cut needs. `ops` describes the graph's ops, as far as the model does. */
export function inlineCalls(graph: GraphDef, cut: Cut, ops: readonly OpDef[], limits: Limits): Body {
  return new Inliner(new Library(graph, ops, limits), limits).main(graph, cut);
}
