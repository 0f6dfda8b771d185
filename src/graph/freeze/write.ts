// The last pass: from linked nodes to a GraphDef, with a name for each node and function that no other has.

import type { AttrValue } from "../../messages/graph/attr-value.ts";
import { FunctionDef, FunctionDefLibrary } from "../../messages/graph/function.ts";
import { GraphDef } from "../../messages/graph/graph.ts";
import { NodeDef } from "../../messages/graph/node-def.ts";
import { OpDef, OpDef_ArgDef } from "../../messages/graph/op-def.ts";
import type { DataType } from "../../messages/tensor/types.ts";
import { show } from "../../wire/errors.ts";
import { getShape, getType, listAttr, OUTPUT_SHAPES, shapesAttr } from "../attrs.ts";
import {
  type Body,
  badGraph,
  baseType,
  type Edge,
  isCondition,
  isIdentity,
  isLoop,
  type Node,
  nodesOf,
  UNKNOWN_INDEX,
} from "../nodes.ts";

/** Gives out names that TensorFlow takes, each once. */
class Names {
  /** For each name, the last number that was tried after it. TensorFlow.js keeps nodes in plain objects. */
  readonly #taken = new Map(Object.getOwnPropertyNames(Object.prototype).map((name) => [name, 0]));

  take(wanted: string): string {
    const base = wanted.replace(/[^\w./-]/g, "_").replace(/^(?![A-Za-z\d.])/, "n");
    let name = base;
    for (let count = this.#taken.get(base) ?? 0; this.#taken.has(name); name = `${base}_${count}`) {
      this.#taken.set(base, ++count);
    }
    this.#taken.set(name, 0);
    return name;
  }
}

function argDef(name: string, type: DataType): OpDef_ArgDef {
  return { ...OpDef_ArgDef.create(), name, type };
}

class GraphWriter {
  readonly functions: FunctionDef[] = [];
  readonly #names = new Names();
  readonly #nodeNames = new Map<Node, string>();
  readonly #usesLabels: boolean;

  constructor(usesLabels: boolean) {
    this.#usesLabels = usesLabels;
  }

  nameOf(node: Node, wanted = node.name): string {
    const name = this.#nodeNames.get(node) ?? this.#names.take(wanted);
    this.#nodeNames.set(node, name);
    return name;
  }

  nodeDef(node: Node, spell: (edge: Edge) => string): NodeDef {
    const attr = new Map(node.attr);
    for (const [name, bodies] of node.functions ?? []) attr.set(name, this.#functionAttr(node.attr.get(name), bodies));
    const controls = Array.from(new Set(node.controls), (control) => `^${this.nameOf(control)}`);
    // TensorFlow has no `IdentityN` of nothing, which a call without arguments or results leaves.
    const isEmpty = node.op === "IdentityN" && node.inputs.length === 0;
    const input = [...node.inputs.map(spell), ...controls];
    return {
      ...NodeDef.create(),
      name: this.nameOf(node),
      input,
      ...(isEmpty ? { op: "NoOp" } : { op: node.op, attr }),
    };
  }

  /** As the main graph spells an output. */
  byIndex({ node, index }: Edge): string {
    if (index !== UNKNOWN_INDEX) return index === 0 ? this.nameOf(node) : `${this.nameOf(node)}:${index}`;
    throw badGraph(`expected to be told the outputs of op ${show(node.op)}, found node ${show(node.name)} without`);
  }

  /** As a function spells an output. The passes make or change only ops whose outputs are named `output`. */
  #byLabel(edge: Edge): string {
    const { node, index, label } = edge;
    const isChanged = isIdentity(node) || isLoop(node) || isCondition(node) || node.op === "Const";
    return `${this.nameOf(node)}:${isChanged || !label ? `output:${index}` : label}`;
  }

  #functionAttr(old: AttrValue | undefined, bodies: Body[]): AttrValue {
    const func = bodies.map((body) => ({ name: this.#function(body), attr: new Map() }));
    return old?.value?.case === "list" ? listAttr({ func }) : { value: { case: "func", value: func[0] } };
  }

  #function(body: Body): string {
    const name = this.#names.take(body.name.replace(/\W/g, "_").replace(/^_+(inference_)?/, ""));
    const args = new Set(body.args);
    const inputArg = body.args.map((arg) => argDef(this.nameOf(arg, "arg"), baseType(getType(arg, "dtype"))));
    const outputArg = body.results.map((_, at) => argDef(`result_${at}`, baseType(body.resultTypes[at])));
    const spell = (edge: Edge): string =>
      this.#usesLabels && !args.has(edge.node) ? this.#byLabel(edge) : this.byIndex(edge);
    const argAttr = body.args.map(
      (arg, at) => [at, { attr: new Map([[OUTPUT_SHAPES, shapesAttr([getShape(arg, "shape")])]]) }] as const,
    );
    this.functions.push({
      ...FunctionDef.create(),
      signature: { ...OpDef.create(), name, inputArg, outputArg },
      nodeDef: nodesOf(body).flatMap((node) => (args.has(node) ? [] : this.nodeDef(node, spell))),
      ret: new Map(body.results.map((edge, at) => [outputArg[at].name, spell(edge)])),
      argAttr: new Map(argAttr),
    });
    return name;
  }
}

/** A graph, with the names of the tensors that its arguments and results became. */
export interface WrittenGraph {
  graph: GraphDef;
  args: string[];
  results: string[];
  nameOf(node: Node): string;
}

/**
 * The arguments and results have the first choice of names. Within functions, TensorFlow tells a node's outputs apart
 * by `labels` and TensorFlow.js by `indexes`.
 */
export function writeGraph(main: Body, spelling: "labels" | "indexes"): WrittenGraph {
  const writer = new GraphWriter(spelling === "labels");
  const args = main.args.map((node) => `${writer.nameOf(node)}:0`);
  const results = main.results.map(({ node, index }) => `${writer.nameOf(node)}:${index}`);
  const nodes = nodesOf(main);
  for (const node of nodes) writer.nameOf(node);
  const graph = {
    ...GraphDef.create(),
    node: nodes.map((node) => writer.nodeDef(node, (edge) => writer.byIndex(edge))),
  };
  if (writer.functions.length > 0) graph.library = { ...FunctionDefLibrary.create(), function: writer.functions };
  return { graph, args, results, nameOf: (node) => writer.nameOf(node) };
}
