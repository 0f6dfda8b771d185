// Rewrites of convolutions, pools and other ops on images.

import { DataType } from "../../messages/tensor/types.ts";
import { getFlag, getIntegers, getNumber, getText, OUTPUT_SHAPES, type PlainAttr, shapesAttr } from "../attrs.ts";
import { type Edge, type Node, outputOf } from "../nodes.ts";
import {
  cast,
  channelsOf,
  concat,
  float,
  like,
  op,
  opWith,
  type Rewrite,
  type Rewrites,
  range,
  shapeOf,
  sizeAt,
  sizesOf,
  valuesOf,
  vector,
  withRank,
} from "./build.ts";

/** Each group of a convolution becomes a node. */
const MOST_GROUPS = 1024;

/** The attributes with an entry for each axis. */
const PER_AXIS = ["strides", "dilations", "ksize"];

/**
 * TensorFlow.js ignores `data_format`, or misreads the strides with it. So channels that come first are moved to the
 * end and back. `at` is the input that holds the images.
 */
function withChannelsLast(rewrite: Rewrite, at = 0): Rewrite {
  return (node, ...inputs) => {
    const format = getText(node, "data_format");
    if (/^ND?HWC$/.test(format)) return rewrite(node, ...inputs);
    if (!/^NCD?HW$/.test(format)) return `with data_format ${format}`;
    const spatial = Array.from(format.slice(2), (_, axis) => axis + 1);
    const order = [0, ...spatial.map((axis) => axis + 1), 1];
    const attrs: Record<string, PlainAttr> = { data_format: `N${format.slice(2)}C` };
    for (const name of [...PER_AXIS, "explicit_paddings"].filter((each) => node.attr.has(each))) {
      const values = getIntegers(node, name);
      const width = values.length / order.length;
      attrs[name] = order.flatMap((axis) => values.slice(axis * width, (axis + 1) * width));
    }
    const [shapeIn, shapeOut] = [inputs[at], outputOf(node)]
      .map(shapeOf)
      .map((shape) => ({ [OUTPUT_SHAPES]: shapesAttr([shape && order.map((axis) => shape[axis] ?? -1)]) }));
    const moved = inputs.with(at, opWith("Transpose", shapeIn, inputs[at], order));
    if (node.op === "Conv2DBackpropInput") moved[0] = op("GatherV2", inputs[0], order, 0);
    const last = like(node, moved, { ...attrs, ...shapeOut });
    const result = rewrite(last.node, ...moved) ?? last;
    return typeof result === "string" ? result : op("Transpose", result as Edge, [0, order.length - 1, ...spatial]);
  };
}

/** TensorFlow.js skips the first and last entries of these attributes. */
function checkWindow(node: Node): string | undefined {
  const crossing = PER_AXIS.find((name) => {
    const sizes = getIntegers(node, name);
    return sizes.length > 0 && (sizes[0] !== 1 || sizes.at(-1) !== 1);
  });
  return crossing && `with ${crossing} across the batch or the channels`;
}

function pool(node: Node): string | undefined {
  return getText(node, "padding") === "EXPLICIT" ? "with explicit padding" : checkWindow(node);
}

/** Puts zeros between a filter's taps, which makes a dilated convolution a plain one. */
function dilated(filter: Edge, dilations: number[]): Edge {
  return dilations.slice(1, -1).reduce((taps, rate, axis) => {
    if (rate === 1) return taps;
    const size = sizeAt(taps, axis);
    const places = range(op("Sub", op("Mul", size, rate), rate - 1));
    const isTap = cast(op("Equal", op("FloorMod", places, rate), 0), DataType.DT_FLOAT);
    const spread = op("GatherV2", taps, op("FloorDiv", places, rate), axis);
    return op("Mul", spread, withRank(isTap, dilations.length - axis));
  }, filter);
}

function exceedsOne(node: Node, name: string): boolean {
  return getIntegers(node, name).some((size) => size > 1);
}

/** Spreads a filter over all channels, with zeros outside each group. It works however many groups there are. */
function ungrouped(x: Edge, filter: Edge, rank: number): Edge {
  const [channels, groupChannels, filters] = [sizeAt(x, -1), sizeAt(filter, -2), sizeAt(filter, -1)];
  const groups = op("FloorDiv", channels, groupChannels);
  const groupOfChannel = op("ExpandDims", op("FloorDiv", range(channels), groupChannels), 1);
  const groupOfFilter = op("FloorDiv", range(filters), op("FloorDiv", filters, groups));
  const repeated = op("Tile", filter, vector(...new Array(rank - 2).fill(1), groups, 1));
  return op("Mul", repeated, cast(op("Equal", groupOfChannel, groupOfFilter), DataType.DT_FLOAT));
}

/** TensorFlow.js has no groups, and takes no strides together with dilations. */
function convolve(node: Node, x: Edge, given: Edge): Edge | string | undefined {
  const fault = checkWindow(node);
  if (fault) return fault;
  const dilations = getIntegers(node, "dilations");
  const isSpread = exceedsOne(node, "dilations") && exceedsOne(node, "strides");
  const filter = isSpread ? dilated(given, dilations) : given;
  const attrs = { dilations: isSpread ? dilations.map(() => 1) : dilations };
  const groupChannels = shapeOf(given)?.at(-2) ?? -1;
  const channels = channelsOf(x);
  if (node.op === "DepthwiseConv2dNative" || (channels > 0 && channels === groupChannels)) {
    return isSpread ? like(node, [x, filter], attrs) : undefined;
  }
  if (Math.min(channels, groupChannels) <= 0) return like(node, [x, ungrouped(x, filter, dilations.length)], attrs);
  const groups = channels / groupChannels;
  if (node.op === "Conv2D" && groupChannels === 1) {
    const perChannel = op("Reshape", filter, concat([sizesOf(filter, 0, 2), [channels, -1]]));
    return like({ ...node, op: "DepthwiseConv2dNative" }, [x, perChannel], attrs);
  }
  if (!Number.isInteger(groups) || groups > MOST_GROUPS) return `with ${groups} groups`;
  const splits = [x, filter].map((each) => opWith("Split", { num_split: groups }, -1, each).node);
  const group = (at: number): Edge => like(node, [outputOf(splits[0], at), outputOf(splits[1], at)], attrs);
  return concat(
    Array.from({ length: groups }, (_, at) => group(at)),
    -1,
  );
}

/** TensorFlow.js ignores this op's `dilations`. */
function convolveBack(node: Node, sizes: Edge, filter: Edge, x: Edge): Edge | string {
  const [filterChannels, channels] = [shapeOf(filter)?.[2] ?? -1, shapeOf(outputOf(node))?.[3] ?? -1];
  if (shapeOf(sizes)?.[0] === 2) return "with sizes for only the height and width";
  if (filterChannels > 0 && channels > filterChannels) return "with groups";
  const spread = dilated(filter, getIntegers(node, "dilations"));
  return checkWindow(node) ?? like(node, [sizes, spread, x], { dilations: [1, 1, 1, 1] });
}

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

/** A convolution with one filter for each place in a patch. */
function patches(node: Node, x: Edge): Edge {
  const [, height, width] = getIntegers(node, "ksizes");
  const size = op("Mul", sizeAt(x, 3), height * width);
  const identity = cast(op("Equal", op("ExpandDims", range(size), 1), range(size)), DataType.DT_FLOAT);
  const filter = dilated(op("Reshape", identity, vector(height, width, -1, size)), getIntegers(node, "rates"));
  return opWith("Conv2D", { strides: getIntegers(node, "strides"), padding: getText(node, "padding") }, x, filter);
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
    "Conv2D Conv3D DepthwiseConv2dNative": withChannelsLast(convolve),
    Conv2DBackpropInput: withChannelsLast(convolveBack, 2),
    "AvgPool MaxPool AvgPool3D MaxPool3D": withChannelsLast(pool),
    DepthToSpace: withChannelsLast(() => undefined),
    BiasAdd: (node, x, bias) =>
      getText(node, "data_format") === "NHWC" ? undefined : op("AddV2", x, withRank(bias, op("Sub", op("Rank", x), 1))),
    "FusedBatchNorm FusedBatchNormV2 FusedBatchNormV3": batchNorm,
    ResizeNearestNeighbor: resizeNearest,
    SpaceToDepth: spaceToDepth,
    ExtractImagePatches: patches,
    "NonMaxSuppressionV2 NonMaxSuppressionV3 NonMaxSuppressionV4": suppress,
  };
}
