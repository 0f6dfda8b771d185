// What a graph's nodes refer to: its functions, and the outputs of its ops.

import type { AttrValue } from "../../messages/graph/attr-value.ts";
import type { FunctionDef } from "../../messages/graph/function.ts";
import type { GraphDef } from "../../messages/graph/graph.ts";
import type { NodeDef } from "../../messages/graph/node-def.ts";
import type { OpDef } from "../../messages/graph/op-def.ts";
import { type Limits, maxBytesOf, overLimit } from "../../options/limits.ts";
import { DecodeError, show } from "../../wire/errors.ts";
import { member } from "../../wire/fields.ts";
import { getList, getNumber, OUTPUT_SHAPES } from "../attrs.ts";
import { badGraph, postOrder, UNKNOWN_INDEX } from "../nodes.ts";
import { allOps } from "../tfjs/ops.ts";

/** What an inlined node counts as against `maxBytes`. Nodes live on the heap, which is far smaller than memory. */
const NODE_BYTES = 2048;

/** Ops that freezing reads, and that the table of ops therefore lacks. Each has one output, or one list of them. */
const ONE_OUTPUT = /^(VarHandleOp|ReadVariableOp|ResourceGather(Nd)?|VariableShape|Restore(V2|Slice)?)$/;

/** The functions that an attribute names. */
export function functionNames({ value }: AttrValue): string[] {
  return (value?.case === "func" ? [value.value] : (member(value, "list")?.func ?? [])).map(({ name }) => name);
}

/** Whether the op does no more than call the function in its attribute `f`. */
export function isCall(op: string): boolean {
  return op === "PartitionedCall" || op === "StatefulPartitionedCall";
}

/** A graph with what is known of its ops. */
export class Library {
  readonly #functions: Map<string, FunctionDef>;
  readonly #ops: Map<string, OpDef>;
  readonly #limits: Limits;
  readonly #indexes = new Map<readonly NodeDef[], Map<string, NodeDef>>();
  readonly #outputs = new Map<NodeDef, Map<string, number>>();
  /** How many nodes each function has, with all that it calls inlined. */
  readonly #sizes = new Map<string, number>();
  #inlined = 0;

  constructor(graph: GraphDef, ops: readonly OpDef[], limits: Limits) {
    this.#functions = new Map(graph.library?.function.map((each) => [each.signature?.name ?? "", each]));
    this.#ops = new Map(ops.map((op) => [op.name, op]));
    this.#limits = limits;
  }

  /** Whether an op is a function's name. That is how TensorFlow 1 calls one. */
  has(name: string): boolean {
    return this.#functions.has(name);
  }

  functionNamed(name: string): FunctionDef {
    const found = this.#functions.get(name);
    if (found) return found;
    throw badGraph(`expected a function named ${show(name)}, found none`);
  }

  /** The nodes of the graph or of a function, by name. */
  index(nodes: readonly NodeDef[]): Map<string, NodeDef> {
    let index = this.#indexes.get(nodes);
    if (index) return index;
    index = new Map();
    for (const node of nodes) {
      if (index.has(node.name)) throw badGraph(`expected one node named ${show(node.name)}, found several`);
      index.set(node.name, node);
    }
    this.#indexes.set(nodes, index);
    return index;
  }

  /** Where the output that a function calls `name:offset` lies among all outputs of its node. */
  outputIndex(node: NodeDef, name: string, offset: number): number {
    const starts = this.#outputs.get(node) ?? this.#outputStarts(node);
    if (!starts) {
      const isKnown = isCall(node.op) || ONE_OUTPUT.test(node.op) || allOps().has(node.op);
      return isKnown || getList(node, OUTPUT_SHAPES)?.shape.length === 1 ? offset : UNKNOWN_INDEX;
    }
    this.#outputs.set(node, starts);
    const start = starts.get(name);
    if (start !== undefined) return start + offset;
    throw badGraph(`expected node ${show(node.name)} to have an output named ${show(name)}, found none`);
  }

  /** Refuses a node of the main graph whose calls never end or multiply past the limit, before any is inlined. */
  checkCalls(node: NodeDef): void {
    const callees = this.#callees(node);
    if (callees.length === 0) return;
    const calleesOf = (name: string): string[] =>
      this.functionNamed(name).nodeDef.flatMap((each) => this.#callees(each));
    const total = (names: string[]): number => names.reduce((sum, name) => sum + (this.#sizes.get(name) ?? 0), 0);
    const unsized = (names: string[]): string[] => names.filter((name) => !this.#sizes.has(name));
    function refuseCycle(name: string): never {
      throw badGraph(`expected functions that do not call themselves, found ${show(name)}`);
    }
    for (const name of postOrder(unsized(callees), (each) => unsized(calleesOf(each)), refuseCycle)) {
      this.#sizes.set(name, this.functionNamed(name).nodeDef.length + total(calleesOf(name)));
    }
    this.#inlined += total(callees);
    const [size, maxBytes] = [this.#inlined * NODE_BYTES, maxBytesOf(this.#limits)];
    if (size <= maxBytes) return;
    throw new DecodeError(
      "TOO_LARGE",
      overLimit("an inlined graph", size, maxBytes),
      "GraphDef",
      undefined,
      "maxBytes",
    );
  }

  #callees({ op, attr }: NodeDef): string[] {
    const named = [...attr].flatMap(([name, value]) => (name.startsWith("_") ? [] : functionNames(value)));
    return this.has(op) ? [op, ...named] : named;
  }

  /** A model's own list of ops leaves out those within conditions and loops, and a bare graph has none. */
  #outputStarts(node: NodeDef): Map<string, number> | undefined {
    const args = (this.#functions.get(node.op)?.signature ?? this.#ops.get(node.op))?.outputArg;
    if (!args) {
      const names = allOps().get(node.op)?.outputs;
      return names && new Map(names.map((name, at) => [name, at]));
    }
    const starts = new Map<string, number>();
    let start = 0;
    for (const { name, numberAttr, typeListAttr } of args) {
      starts.set(name, start);
      start += numberAttr
        ? getNumber(node, numberAttr)
        : typeListAttr
          ? (getList(node, typeListAttr)?.type.length ?? 0)
          : 1;
    }
    return starts;
  }
}
