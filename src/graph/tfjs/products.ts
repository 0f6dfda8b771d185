// Rewrites of matrix products.

import { getFlag, getText } from "../attrs.ts";
import type { Edge, Node } from "../nodes.ts";
import { concat, op, opWith, type Rewrites, shapeOf, sizesOf, vector } from "./build.ts";

/** TensorFlow.js pairs the matrices of two batches in turn, which is broadcasting only along a single axis. */
function broadcastBatches(a: Edge, b: Edge): Edge[] {
  const batch = op("BroadcastArgs", sizesOf(a, 0, -2), sizesOf(b, 0, -2));
  return [a, b].map((x) => op("BroadcastTo", x, concat([batch, sizesOf(x, -2)])));
}

function batchProduct(node: Node, a: Edge, b: Edge): Edge {
  const ranks = [a, b].map((x) => shapeOf(x)?.length ?? Number.POSITIVE_INFINITY);
  const pairsRightly = node.op === "BatchMatMul" || ranks.includes(2) || Math.max(...ranks) === 3;
  const attrs = { adj_x: getFlag(node, "adj_x"), adj_y: getFlag(node, "adj_y") };
  return opWith("BatchMatMulV2", attrs, ...(pairsRightly ? [a, b] : broadcastBatches(a, b)));
}

/** An operand of `Einsum`. An axis of an ellipsis is labelled with how far it is from that one's end, as in `.1`. */
interface Term {
  x: Edge;
  labels: string[];
}

function labelsOf(text: string, ellipsisRank: number): string[] {
  const ellipsis = Array.from({ length: ellipsisRank }, (_, at) => `.${ellipsisRank - at}`);
  return text.split("...").flatMap((part, at) => [...(at > 0 ? ellipsis : []), ...part]);
}

function arranged({ x, labels }: Term, order: string[]): Edge {
  const permutation = order.map((label) => labels.indexOf(label));
  return permutation.every((axis, at) => axis === at) ? x : op("Transpose", x, permutation);
}

/** Sums over the axes that are not wanted. */
function reduced({ x, labels }: Term, wanted: string[]): Term {
  const axes = labels.flatMap((label, axis) => (wanted.includes(label) ? [] : axis));
  return { x: axes.length > 0 ? op("Sum", x, axes) : x, labels: labels.filter((label) => wanted.includes(label)) };
}

/** One batched product of matrices. Each label of the two terms is in the other one or in the result. */
function contracted(a: Term, b: Term, result: string[]): Term {
  const shared = a.labels.filter((label) => b.labels.includes(label));
  const batch = shared.filter((label) => result.includes(label));
  const inner = shared.filter((label) => !result.includes(label));
  const [rows, columns] = [a, b].map(({ labels }) => labels.filter((label) => !shared.includes(label)));

  function matrices(term: Term, first: string[], second: string[]): [Edge, Edge, Edge] {
    const x = arranged(term, [...batch, ...first, ...second]);
    const middle = batch.length + first.length;
    const sizes = [sizesOf(x, batch.length, middle), sizesOf(x, middle)];
    const shape = concat([sizesOf(x, 0, batch.length), vector(...sizes.map((each) => op("Prod", each, 0)))]);
    return [first.length === 1 && second.length === 1 ? x : op("Reshape", x, shape), sizes[0], sizes[1]];
  }
  const [left, rowSizes] = matrices(a, rows, inner);
  const [right, , columnSizes] = matrices(b, inner, columns);
  const mayBroadcast = batch.some((label) => label[0] === ".");
  const product = op("BatchMatMulV2", ...(mayBroadcast ? broadcastBatches(left, right) : [left, right]));
  const shape = concat([sizesOf(product, 0, -2), rowSizes, columnSizes]);
  const x = rows.length === 1 && columns.length === 1 ? product : op("Reshape", product, shape);
  return { x, labels: [...batch, ...rows, ...columns] };
}

/** That of TensorFlow.js has no ellipsis, takes `A` for `a`, and holds every product in memory before it sums. */
function einsum(node: Node, ...inputs: Edge[]): Edge | string {
  const [given, output = ""] = getText(node, "equation").replaceAll(" ", "").split("->");
  const texts = given.split(",");
  if (texts.length !== inputs.length || texts.length > 2) return "with an equation that does not fit its inputs";
  const ellipsisRanks = texts.map((text, at) =>
    text.includes("...") ? (shapeOf(inputs[at])?.length ?? -1) - (text.length - 3) : 0,
  );
  if (ellipsisRanks.some((rank) => rank < 0)) return "with an ellipsis of unknown rank";
  const terms = texts.map((text, at) => ({ x: inputs[at], labels: labelsOf(text, ellipsisRanks[at]) }));
  const result = labelsOf(output, Math.max(...ellipsisRanks));
  const lists = [result, ...terms.map(({ labels }) => labels)];
  if (lists.some((labels) => new Set(labels).size < labels.length)) return "with a repeated label";
  const [a, b] = terms.map((term, at) => reduced(term, [...result, ...(terms[1 - at]?.labels ?? [])]));
  return arranged(b ? contracted(a, b, result) : a, result);
}

/** The rewrites of products. */
export function productRewrites(): Rewrites {
  return { "BatchMatMul BatchMatMulV2 BatchMatMulV3": batchProduct, Einsum: einsum };
}
