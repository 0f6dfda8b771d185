// `StridedSlice`, as Python's `x[1, 2:-1, ::2]` becomes. TensorFlow.js has one path for strides of 1 and one for others,
// and each has a fault.

import { DataType } from "../../messages/tensor/types.ts";
import { constantOf, getNumber } from "../attrs.ts";
import type { Edge, Node } from "../nodes.ts";
import { concat, constant, like, op, opWith, shapeOf, valuesOf } from "./build.ts";
import { MAX_INT32 } from "./dtypes.ts";

const MASK_NAMES = ["begin_mask", "end_mask", "ellipsis_mask", "new_axis_mask", "shrink_axis_mask"] as const;

/** A bit for each entry of the bounds. */
type Masks = Record<(typeof MASK_NAMES)[number], number>;

const EVERY_ENTRY = MAX_INT32;

function masksOf(valueFor: (name: keyof Masks) => number): Masks {
  return Object.fromEntries(MASK_NAMES.map((name) => [name, valueFor(name)])) as Masks;
}

/** A bound beyond int32 means "to the end", as does the greatest int32. */
function clamped(bound: Edge): Edge {
  const values = constantOf(bound.node)?.dtype === DataType.DT_INT64 && valuesOf(bound);
  if (!values) return bound;
  const data = Int32Array.from(values, (value) => Math.max(-MAX_INT32, Math.min(MAX_INT32, value)));
  return constant({ dtype: "int32", shape: shapeOf(bound) as number[], data });
}

/** The entries of a bound, with NaN for those that are computed. Undefined if even their number is unknown. */
function entriesOf(bound: Edge): number[] | undefined {
  const { node } = bound;
  return node.op === "Pack" ? node.inputs.map((entry) => valuesOf(entry)?.[0] ?? Number.NaN) : valuesOf(bound);
}

/** Whether no range can end before it begins, whatever the input's shape. */
function isOrdered(begin: Edge, end: Edge, masks: Masks): boolean {
  const [starts, ends = []] = [begin, end].map(entriesOf);
  const masked = Object.values(masks).reduce((all, mask) => all | mask);
  return !!starts?.every(
    (start, at) => start === 0 || masked & (1 << at) || (start <= ends[at] && start < 0 === ends[at] < 0),
  );
}

/** The path for strides of 1 fails on a range that ends before it begins. An added axis forces the other one. */
function rangesOnly(x: Edge, [begin, end, strides]: Edge[], masks: Masks): Edge {
  if (isOrdered(begin, end, masks)) return opWith("StridedSlice", masks, x, begin, end, strides);
  const bounds = [concat([[0], begin]), concat([[1], end]), concat([[2], strides])];
  const shifted = masksOf((name) => 2 * masks[name]);
  return opWith("Squeeze", { squeeze_dims: [0] }, opWith("StridedSlice", shifted, op("ExpandDims", x, 0), ...bounds));
}

/** The path for other strides reads the wrong elements if there is also a single index. So those are taken first. */
export function stridedSlice(node: Node, x: Edge, ...given: Edge[]): Edge {
  const bounds = given.map((bound) =>
    bound.node.op === "Pack" ? like(bound.node, bound.node.inputs.map(clamped)) : clamped(bound),
  );
  const [begin, end, strides] = bounds;
  const masks = masksOf((name) => getNumber(node, name));
  const { ellipsis_mask, new_axis_mask: added } = masks;
  const indexed = masks.shrink_axis_mask & ~(ellipsis_mask | added);
  if (indexed === 0) return rangesOnly(x, bounds, masks);
  if (entriesOf(strides)?.every((stride) => stride === 1) && isOrdered(begin, end, masks)) {
    return like(node, [x, ...bounds]);
  }
  const ones = op("OnesLike", strides);
  const whole = { begin_mask: EVERY_ENTRY, end_mask: EVERY_ENTRY, ellipsis_mask, shrink_axis_mask: indexed };
  const picked = opWith("StridedSlice", { ...whole, new_axis_mask: added }, x, begin, end, ones);
  // Each index stands as a new axis for a moment, so that the other entries keep their places.
  const ranges = rangesOnly(picked, bounds, {
    begin_mask: masks.begin_mask | added,
    end_mask: masks.end_mask | added,
    ellipsis_mask,
    new_axis_mask: indexed,
    shrink_axis_mask: 0,
  });
  return opWith("StridedSlice", whole, ranges, op("ZerosLike", begin), ones, ones);
}
