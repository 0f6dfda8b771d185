// A graph as linked nodes, which the passes change in place. A node that nothing leads to is gone.

import type { AttrValue } from "../messages/graph/attr-value.ts";
import { DataType } from "../messages/tensor/types.ts";
import { DecodeError, show } from "../wire/errors.ts";

/** An op with its inputs. Names need not be unique until the graph is written. */
export interface Node {
  name: string;
  op: string;
  inputs: Edge[];
  /** The nodes that must have run before this one. */
  controls: Node[];
  attr: Map<string, AttrValue>;
  /** The functions that its attributes name, such as a loop's `body`. No other node has the same ones. */
  functions?: Map<string, Body[]>;
}

/** One output of a node. */
export interface Edge {
  readonly node: Node;
  /** Counts over all of the node's outputs. `UNKNOWN_INDEX` if only the label is known. */
  readonly index: number;
  /** How a function spells this output, such as `indices:0`. */
  readonly label?: string | undefined;
}

/** The index of an output whose op nothing describes. */
export const UNKNOWN_INDEX = -1;

/** The main graph, or a function. */
export interface Body {
  name: string;
  /** Placeholders. */
  args: Node[];
  results: Edge[];
  resultTypes: DataType[];
  /** The nodes that run for their side effects. */
  targets: Node[];
}

/** A node that cannot be converted. `reason` follows the op's name, as in "on float64". */
export interface Refusal {
  node: Node;
  reason?: string;
}

/** A node without controls or functions. */
export function newNode(name: string, op: string, inputs: Edge[] = [], attr = new Map<string, AttrValue>()): Node {
  return { name, op, inputs, controls: [], attr };
}

/** An output of a node, by default its first. */
export function outputOf(node: Node, index = 0): Edge {
  return { node, index };
}

/** The error for a graph that TensorFlow would not run either. */
export function badGraph(reason: string): DecodeError {
  return new DecodeError("BAD_VALUE", reason, "GraphDef");
}

/** Everything that the roots lead to, each after all that it leads to. It takes no stack, however long the chains. */
export function postOrder<T>(roots: readonly T[], next: (item: T) => readonly T[], onCycle: (item: T) => void): T[] {
  const order: T[] = [];
  const isDone = new Map<T, boolean>();
  const stack: { item?: T; rest: Iterator<T> }[] = [{ rest: roots.values() }];
  for (let top = stack.at(-1); top; top = stack.at(-1)) {
    const { done, value } = top.rest.next();
    if (done) {
      stack.pop();
      if (top.item === undefined) continue;
      isDone.set(top.item, true);
      order.push(top.item);
    } else if (!isDone.has(value)) {
      isDone.set(value, false);
      stack.push({ item: value, rest: next(value).values() });
    } else if (!isDone.get(value)) onCycle(value);
  }
  return order;
}

/** The nodes that a node waits for. */
export function sourcesOf({ inputs, controls }: Node): Node[] {
  return [...inputs.map(({ node }) => node), ...controls];
}

/** A loop of TensorFlow 1 is a cycle through a node of this kind. */
export function isBackEdge({ op }: Node): boolean {
  return op === "NextIteration" || op === "RefNextIteration";
}

/** A body's nodes, each after its sources, but for the way back in a loop of TensorFlow 1. */
export function nodesOf({ args, results, targets }: Body, sources = sourcesOf): Node[] {
  const roots = [...args, ...results.map(({ node }) => node), ...targets];
  function forwardSources(node: Node): Node[] {
    return sources(node).filter((source) => {
      if (!isBackEdge(source) || !node.op.endsWith("Merge")) return true;
      // The walk takes up what is added to its roots.
      roots.push(source);
      return false;
    });
  }
  return postOrder(roots, forwardSources, ({ name }) => {
    throw badGraph(`expected a graph without cycles, found that node ${show(name)} depends on itself`);
  });
}

/** All functions of a node. */
export function functionsOf({ functions }: Node): Body[] {
  return functions ? [...functions.values()].flat() : [];
}

/** A body and all functions within it, the outer ones first. */
export function bodiesOf(main: Body): Body[] {
  const bodies = [main];
  for (const body of bodies) for (const inner of nodesOf(body).flatMap(functionsOf)) bodies.push(inner);
  return bodies;
}

/** Whether the node picks one of its functions by its first input, and passes it the others. */
export function isCondition({ op }: Node): boolean {
  return /^(Stateless)?(If|Case)$/.test(op);
}

/** Whether the node passes its inputs through the function `body` for as long as `cond` holds. */
export function isLoop({ op }: Node): boolean {
  return op === "While" || op === "StatelessWhile";
}

/** The function that gives a loop's next values, or its `cond`. */
export function loopFunction({ functions }: Node, name: "body" | "cond"): Body {
  return functions?.get(name)?.[0] as Body;
}

/** Whether the node belongs to TensorFlow 1's conditions and loops, which are made of plain nodes. */
export function isDataflowControl({ op }: Node): boolean {
  return /^(Ref)?(Switch|Merge|Enter|Exit|NextIteration)$/.test(op);
}

/** Whether the node is a variable. */
export function isVariable({ op }: { op: string }): boolean {
  return op === "VarHandleOp" || op === "VariableV2" || op === "Variable";
}

/** Whether each output of the node is its input of the same index. */
export function isIdentity({ op }: Node): boolean {
  return op === "Identity" || op === "IdentityN";
}

/** TensorFlow 1 marks a reference to a variable by adding 100 to its type. */
export function baseType(type: DataType | undefined): DataType {
  return (type ?? DataType.DT_INVALID) % 100;
}
