// Rewrites of the ops on images that slide no window.

import { DataType } from "../../messages/tensor/types.ts";
import { getFlag, getNumber, getText } from "../attrs.ts";
import { type Edge, type Node, outputOf } from "../nodes.ts";
import {
  cast,
  float,
  like,
  op,
  opWith,
  type Rewrites,
  range,
  shapeOf,
  sizeAt,
  valuesOf,
  vector,
  withRank,
} from "./build.ts";

/** With `is_training`, which TensorFlow.js ignores, the statistics are the batch's own. Keras 2 normalises layers so. */
function batchNorm(node: Node, x: Edge, scale: Edge, offset: Edge, ...statistics: Edge[]): Edge | undefined {
  const format = getText(node, "data_format");
  const isTraining = getFlag(node, "is_training");
  if (!isTraining && format === "NHWC") return undefined;
  const axes = Array.from(format).flatMap((letter, axis) => (letter === "C" ? [] : axis));
  const perChannel = (each: Edge): Edge => (format.endsWith("C") ? each : withRank(each, format.length - 1));
  const meanOf = (each: Edge): Edge => opWith("Mean", { keep_dims: true }, each, axes);
  const centred = op("Sub", x, isTraining ? meanOf(x) : perChannel(statistics[0]));
  const variance = isTraining ? meanOf(op("Square", centred)) : perChannel(statistics[1]);
  const factor = op("Mul", perChannel(scale), op("Rsqrt", op("AddV2", variance, float(getNumber(node, "epsilon")))));
  return op("AddV2", op("Mul", centred, factor), perChannel(offset));
}

/** TensorFlow finds the nearest pixel in float32 and TensorFlow.js in float64, so they differ where two are as near. */
function resizeNearest(node: Node, x: Edge, size: Edge): Edge | undefined {
  const [shape, sizes] = [shapeOf(x), valuesOf(size)];
  const [aligns, isCentred] = [getFlag(node, "align_corners"), getFlag(node, "half_pixel_centers")];
  const isMultiple = sizes?.every((each, at) => shape && shape[at + 1] > 0 && each % shape[at + 1] === 0);
  if (isCentred && !aligns && isMultiple) return undefined;
  return [1, 2].reduce((resized, axis) => {
    const [before, after] = [sizeAt(x, axis), op("GatherV2", size, axis - 1, 0)];
    const [from, to] = [before, after].map((each) => cast(op("Sub", each, Number(aligns)), DataType.DT_FLOAT));
    const places = op("AddV2", cast(range(after), DataType.DT_FLOAT), float(isCentred ? 0.5 : 0));
    const sources = op("AddV2", op("Mul", places, op("DivNoNan", from, to)), float(aligns ? 0.5 : 0));
    return op(
      "GatherV2",
      resized,
      op("Minimum", cast(op("Floor", sources), DataType.DT_INT32), op("Sub", before, 1)),
      axis,
    );
  }, x);
}

function spaceToDepth(node: Node, x: Edge): Edge {
  const block = getNumber(node, "block_size");
  const [rows, columns] = [1, 2].map((axis) => op("FloorDiv", sizeAt(x, axis), block));
  const width = op("Mul", sizeAt(x, 3), block);
  const swapped = op("Transpose", op("Reshape", x, vector(-1, block, columns, width)), [0, 2, 1, 3]);
  return op("Reshape", swapped, vector(-1, rows, columns, op("Mul", width, block)));
}

/** TensorFlow drops a box that overlaps by more than the threshold, and TensorFlow.js one that reaches it. */
function suppress(node: Node, ...inputs: Edge[]): Edge[] {
  const { node: raised } = like(
    node,
    inputs.with(3, op("AddV2", op("Mul", inputs[3], float(1 + 2 ** -23)), float(1e-30))),
  );
  return node.op.endsWith("4") ? [outputOf(raised), outputOf(raised, 1)] : [outputOf(raised)];
}

/** The rewrites of ops on images. */
export function imageRewrites(): Rewrites {
  return {
    BiasAdd: (node, x, bias) =>
      getText(node, "data_format") === "NHWC" ? undefined : op("AddV2", x, withRank(bias, op("Sub", op("Rank", x), 1))),
    "FusedBatchNorm FusedBatchNormV2 FusedBatchNormV3": batchNorm,
    ResizeNearestNeighbor: resizeNearest,
    SpaceToDepth: spaceToDepth,
    "NonMaxSuppressionV2 NonMaxSuppressionV3 NonMaxSuppressionV4": suppress,
  };
}
