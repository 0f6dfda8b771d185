// Removes what no output needs: nodes that only pass a value on, and the unused values of conditions and loops.

import { show } from "../../wire/errors.ts";
import { getList, listAttr, OUTPUT_SHAPES } from "../attrs.ts";
import {
  type Body,
  badGraph,
  bodiesOf,
  type Edge,
  functionsOf,
  isCondition,
  isIdentity,
  isLoop,
  loopFunction,
  type Node,
  nodesOf,
  outputOf,
} from "../nodes.ts";

function noSuchOutput({ node, index }: Edge): Error {
  return badGraph(`expected node ${show(node.name)} to have an output ${index}, found none`);
}

/** Links each reader of an identity to the value itself. One that has controls, or is one, stays. */
export function bypassIdentities(main: Body): void {
  function bypass(edge: Edge): Edge {
    const { node, index } = edge;
    if (!isIdentity(node)) return edge;
    if (!node.inputs[index]) throw noSuchOutput(edge);
    return node.controls.length > 0 ? edge : node.inputs[index];
  }
  for (const body of bodiesOf(main)) {
    for (const node of nodesOf(body)) node.inputs = node.inputs.map(bypass);
    body.results = body.results.map(bypass);
  }
}

/** The indexes of a condition's or loop's values that are needed. For a loop, the two sets are one. */
interface Needed {
  args: Set<number>;
  results: Set<number>;
}

/** Follows each value into the functions that compute it, and out again through their arguments. */
function findNeeded(main: Body): Map<Node, Needed> {
  const needs = new Map<Node, Needed>();
  const owners = new Map<Node, [owner: Node, at: number]>();
  const seen = new Set<Node>();
  const pending: (Edge | Node)[] = [...main.results];

  function needResult(node: Node, at: number): void {
    const { results } = needs.get(node) as Needed;
    if (results.has(at)) return;
    results.add(at);
    for (const body of isLoop(node) ? [loopFunction(node, "body")] : functionsOf(node)) {
      if (!body.results[at]) throw noSuchOutput(outputOf(node, at));
      pending.push(body.results[at]);
    }
    if (isLoop(node)) pending.push(node.inputs[at]);
  }

  function needNode(node: Node): void {
    seen.add(node);
    const [owner, at = 0] = owners.get(node) ?? [];
    if (owner && isLoop(owner)) needResult(owner, at);
    else if (owner) {
      needs.get(owner)?.args.add(at);
      pending.push(owner.inputs[at + 1]);
    }
    for (const control of node.controls) pending.push(control);
    if (!isLoop(node) && !isCondition(node)) {
      for (const edge of [...node.inputs, ...functionsOf(node).flatMap(({ results }) => results)]) pending.push(edge);
      return;
    }
    const results = new Set<number>();
    needs.set(node, { args: isLoop(node) ? results : new Set(), results });
    for (const { args } of functionsOf(node)) for (const [index, arg] of args.entries()) owners.set(arg, [node, index]);
    pending.push(isLoop(node) ? loopFunction(node, "cond").results[0] : node.inputs[0]);
  }

  for (let next = pending.pop(); next; next = pending.pop()) {
    const node = "node" in next ? next.node : next;
    if (!seen.has(node)) needNode(node);
    if ("node" in next && needs.has(node)) needResult(node, next.index);
  }
  return needs;
}

function kept<T>(items: readonly T[], indexes: ReadonlySet<number>): T[] {
  return items.filter((_, at) => indexes.has(at));
}

function keepInList(node: Node, name: string, indexes: ReadonlySet<number>): void {
  const list = getList(node, name);
  if (list) node.attr.set(name, listAttr({ type: kept(list.type, indexes), shape: kept(list.shape, indexes) }));
}

/** Takes the values that no output needs out of conditions and loops, and with them all that computes them. */
export function pruneFunctions(main: Body): void {
  const newIndexes = new Map<Node, Map<number, number>>();
  for (const [node, { args, results }] of findNeeded(main)) {
    newIndexes.set(node, new Map([...results].sort((a, b) => a - b).map((old, at) => [old, at])));
    node.inputs = isLoop(node) ? kept(node.inputs, args) : [node.inputs[0], ...kept(node.inputs.slice(1), args)];
    for (const body of functionsOf(node)) {
      body.args = kept(body.args, args);
      if (isLoop(node) && body === loopFunction(node, "cond")) continue;
      body.results = kept(body.results, results);
      body.resultTypes = kept(body.resultTypes, results);
    }
    keepInList(node, isLoop(node) ? "T" : "Tin", args);
    for (const name of ["Tout", "output_shapes", OUTPUT_SHAPES]) keepInList(node, name, results);
  }
  function renumber(edge: Edge): Edge {
    const index = newIndexes.get(edge.node)?.get(edge.index);
    return index === undefined ? edge : outputOf(edge.node, index);
  }
  for (const body of bodiesOf(main)) {
    for (const node of nodesOf(body)) node.inputs = node.inputs.map(renumber);
    body.results = body.results.map(renumber);
  }
}
