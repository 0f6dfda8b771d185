// Rewrites of ops that pick, place and count elements.

import { DataType } from "../../messages/tensor/types.ts";
import { getFlag, getList, getNumber } from "../attrs.ts";
import { type Edge, type Node, outputOf } from "../nodes.ts";
import {
  cast,
  concat,
  constant,
  like,
  op,
  opWith,
  type Rewrites,
  range,
  shapeOf,
  sizeAt,
  sizesOf,
  typeOf,
  valuesOf,
  vector,
  withRank,
} from "./build.ts";
import { stridedSlice } from "./slices.ts";

/** On the CPU, the `TensorScatterUpdate` of TensorFlow.js writes into its input, even a weight. `AddN` copies that. */
export function scatterUpdate(x: Edge, indices: Edge, updates: Edge): Edge {
  return op("TensorScatterUpdate", op("AddN", x), indices, updates);
}

/** That of TensorFlow.js ignores `axis`, and fails for a depth of 1. */
function oneHot(node: Node, indices: Edge, depth: Edge, on: Edge, off: Edge): Edge {
  const axis = getNumber(node, "axis");
  const classes = axis < 0 ? range(depth) : withRank(range(depth), op("Sub", op("Rank", indices), axis - 1));
  return op("SelectV2", op("Equal", op("ExpandDims", indices, axis), classes), on, off);
}

function roll(_: Node, x: Edge, shift: Edge, axis: Edge): Edge | string {
  const axes = valuesOf(axis);
  if (!axes) return "along axes that are not constant";
  const shifts = op("Reshape", shift, [-1]);
  return axes.reduce((rolled, each, at) => {
    const size = sizeAt(x, each);
    const sources = op("FloorMod", op("Sub", range(size), op("GatherV2", shifts, at, 0)), size);
    return op("GatherV2", rolled, sources, each);
  }, x);
}

function diagonalMatrix(_: Node, diagonal: Edge, ...[k, rows, columns, padding]: Edge[]): Edge | string {
  if (`${[k, rows, columns].map(valuesOf)}` !== "0,-1,-1") return "for other than the main diagonal of a square";
  const places = range(sizeAt(diagonal, -1));
  return op("SelectV2", op("Equal", op("ExpandDims", places, 1), places), op("ExpandDims", diagonal, -1), padding);
}

function bucketize(node: Node, x: Edge): Edge {
  const data = Float32Array.from(getList(node, "boundaries")?.f ?? []);
  const isPast = op(
    "GreaterEqual",
    op("ExpandDims", x, -1),
    constant({ dtype: "float32", shape: [data.length], data }),
  );
  return op("Sum", cast(isPast, DataType.DT_INT32), -1);
}

/** Counts each row. The `Bincount` of TensorFlow.js takes only vectors, and its backends differ in what else. */
function countRows(node: Node, values: Edge, size: Edge, weights: Edge, isFlat: boolean): Edge | string {
  const hasWeights = shapeOf(weights)?.includes(0) !== true;
  if (hasWeights && !shapeOf(weights)?.some((each) => each > 0)) return "with weights that may be empty";
  const rowsOf = (x: Edge): Edge => (isFlat ? op("Reshape", x, [-1]) : x);
  const rows = rowsOf(values);
  const length = op("AddV2", size, 1);
  // Each row gets a bin for what is too great, and all rows' bins lie end to end.
  const rowCount = op("Prod", sizesOf(rows, 0, -1), 0);
  const starts = op("Reshape", op("Mul", range(rowCount), length), concat([sizesOf(rows, 0, -1), [1]]));
  const bins = op("Reshape", op("AddV2", op("Minimum", rows, size), starts), [-1, 1]);
  const amounts = op("Reshape", hasWeights ? weights : cast(op("OnesLike", rows), typeOf(node)), [-1]);
  const sums = op("ScatterNd", bins, amounts, vector(op("Mul", rowCount, length)));
  const padded = op("Reshape", sums, concat([sizesOf(rows, 0, -1), vector(length)]));
  const counts = opWith("StridedSlice", { ellipsis_mask: 1 }, padded, [0, 0], vector(0, size), [1, 1]);
  return getFlag(node, "binary_output") ? op("Minimum", counts, 1) : counts;
}

/** TensorFlow.js takes the lower bound for the upper one too. */
function bandPart(node: Node, x: Edge, lower: Edge, upper: Edge): Edge {
  const below = op("Sub", op("ExpandDims", range(sizeAt(x, -2)), 1), range(sizeAt(x, -1)));
  const isWithin = (distance: Edge, bound: Edge): Edge =>
    op("LogicalOr", op("Less", bound, 0), op("LessEqual", distance, bound));
  const isInBand = op("LogicalAnd", isWithin(below, lower), isWithin(op("Neg", below), upper));
  return op("SelectV2", isInBand, x, cast(0, typeOf(node)));
}

/** TensorFlow.js may leave a size of 1 that should be broadcast to 0. */
function cutTo(x: Edge, shape: Edge): Edge {
  return op("StridedSlice", x, op("ZerosLike", shape), shape, op("OnesLike", shape));
}

/** The result has the shape to which TensorFlow.js has broadcast the first choice. */
function select(node: Node, ...inputs: Edge[]): Edge | undefined {
  const [given, wanted] = [inputs[1], outputOf(node)].map(shapeOf);
  if (wanted && (wanted.every((size) => size > 0) || `${given}` === `${wanted}`)) return undefined;
  const shapes = inputs.map((input) => op("Shape", input));
  return cutTo(like(node, inputs), op("BroadcastArgs", op("BroadcastArgs", shapes[0], shapes[1]), shapes[2]));
}

function gather(node: Node, x: Edge, indices: Edge, axis?: Edge): Edge | string | undefined {
  const [batchDims, rank] = [getNumber(node, "batch_dims"), shapeOf(indices)?.length];
  // Of the two ops, TensorFlow.js takes strings only in `GatherNd`.
  if (typeOf(node, "Tparams") === DataType.DT_STRING) {
    const isPlain = batchDims === 0 && (!axis || valuesOf(axis)?.[0] === 0);
    return isPlain ? op("GatherNd", x, op("ExpandDims", indices, -1)) : "on string along another axis than the first";
  }
  if (batchDims >= 0) return undefined;
  return rank ? like(node, node.inputs, { batch_dims: rank + batchDims }) : "with negative batch_dims";
}

/** Reverses the start of each row, as TensorFlow 1's bidirectional layers do. */
function reverseSequence(node: Node, x: Edge, lengths: Edge): Edge {
  const axis = getNumber(node, "seq_dim");
  const places = range(sizeAt(x, axis));
  const mirrored = op("Sub", op("ExpandDims", op("Sub", lengths, 1), 1), places);
  return opWith("GatherV2", { batch_dims: 1 }, x, op("SelectV2", op("Less", mirrored, 0), places, mirrored), axis);
}

/** A negative id drops its values, so those are summed in a first segment that is then cut off. */
function segmentSum(_: Node, x: Edge, ids: Edge, count: Edge): Edge {
  const itemShape = op("Slice", op("Shape", x), vector(op("Rank", ids)), [-1]);
  const places = op("Reshape", op("Maximum", op("AddV2", ids, 1), 0), [-1, 1]);
  const items = op("Reshape", x, concat([vector(op("Size", ids)), itemShape]));
  const sums = op("ScatterNd", places, items, concat([vector(op("AddV2", count, 1)), itemShape]));
  return opWith("StridedSlice", { end_mask: 1 }, sums, [1], [0], [1]);
}

/** The rewrites of ops on arrays. */
export function arrayRewrites(): Rewrites {
  return {
    // That of TensorFlow.js gives floats.
    ShapeN: (_, ...inputs) => inputs.map((x) => op("Shape", x)),
    // A condition of lower rank picks rows, where `SelectV2` would pick columns.
    Select: (_, condition, x, y) => op("SelectV2", withRank(condition, op("Rank", x)), x, y),
    OneHot: oneHot,
    Roll: roll,
    ReverseSequence: reverseSequence,
    UnsortedSegmentSum: segmentSum,
    MatrixDiagV3: diagonalMatrix,
    Bucketize: bucketize,
    Bincount: (node, values, size, weights) => countRows(node, values, size, weights, true),
    DenseBincount: (node, values, size, weights) => countRows(node, values, size, weights, false),
    "Gather GatherV2": gather,
    MatrixBandPart: bandPart,
    StridedSlice: stridedSlice,
    SelectV2: select,
    BroadcastTo: (node, x, shape) => cutTo(like(node, [x, shape]), shape),
    TensorScatterUpdate: (_, x, indices, updates) => scatterUpdate(x, indices, updates),
    TensorScatterAdd: (_, x, indices, updates) => op("AddV2", x, op("ScatterNd", indices, updates, op("Shape", x))),
  };
}
