// Rewrites of convolutions and pools.

import { DataType } from "../../messages/tensor/types.ts";
import { getIntegers, getText, OUTPUT_SHAPES, type PlainAttr, shapesAttr } from "../attrs.ts";
import { type Edge, type Node, outputOf } from "../nodes.ts";
import {
  cast,
  channelsOf,
  concat,
  like,
  op,
  opWith,
  type Rewrite,
  type Rewrites,
  range,
  shapeOf,
  sizeAt,
  sizesOf,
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
    if (/^ND?HWC$/.test(format)) return checkWindow(node) ?? rewrite(node, ...inputs);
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
    if (node.op.includes("BackpropInput")) moved[0] = op("GatherV2", inputs[0], order, 0);
    const last = like(node, moved, { ...attrs, ...shapeOut });
    const result = checkWindow(last.node) ?? rewrite(last.node, ...moved) ?? last;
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

/** For a volume whose strides may be longer than the window, TensorFlow.js works out a padding below zero. */
function skipsWithSame(node: Node, window: number[]): boolean {
  const strides = getIntegers(node, "strides").slice(1, -1);
  const skips = strides.some((stride, axis) => stride > Math.max(1, window[axis] ?? 1));
  return strides.length === 3 && skips && getText(node, "padding") === "SAME";
}

function pool(node: Node): string | undefined {
  if (getText(node, "padding") === "EXPLICIT") return "with explicit padding";
  return skipsWithSame(node, getIntegers(node, "ksize").slice(1)) ? "with SAME and strides past its window" : undefined;
}

/** Puts zeros between the elements, so that along each axis they lie `rates` apart. */
function spread(x: Edge, rates: number[]): Edge {
  return rates.reduce((spaced, rate, axis) => {
    if (rate === 1) return spaced;
    const places = range(op("Sub", op("Mul", sizeAt(spaced, axis), rate), rate - 1));
    const isElement = withRank(op("Equal", op("FloorMod", places, rate), 0), rates.length - axis);
    return op("Mul", op("GatherV2", spaced, op("FloorDiv", places, rate), axis), cast(isElement, DataType.DT_FLOAT));
  }, x);
}

/** The filter that makes a dilated convolution a plain one. */
function dilated(filter: Edge, dilations: number[]): Edge {
  return spread(filter, [...dilations.slice(1, -1), 1, 1]);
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

/** Pads the three axes between the batch and the channels. WebGL pads only four axes, so the last two are joined. */
function padVolume(x: Edge, before: Edge, after: Edge): Edge {
  const channels = sizesOf(x, 4);
  const [starts, ends] = [before, after].map((side) => concat([[0], op("Mul", side, concat([[1, 1], channels]))]));
  const joined = op("Reshape", x, concat([sizesOf(x, 0, 3), [-1]]));
  const padded = op("Pad", joined, opWith("Pack", { N: 2, axis: 1 }, starts, ends));
  return op("Reshape", padded, concat([sizesOf(padded, 0, 3), [-1], channels]));
}

/** The padding that `SAME` stands for. */
function padSame(x: Edge, filter: Edge, strides: number[]): Edge {
  const lastStep = op("AddV2", op("FloorMod", op("Sub", sizesOf(x, 1, 4), 1), strides.slice(1, -1)), 1);
  const total = op("Maximum", op("Sub", sizesOf(filter, 0, 3), lastStep), 0);
  const before = op("FloorDiv", total, 2);
  return padVolume(x, before, op("Sub", total, before));
}

/** TensorFlow.js has no groups, and takes no strides together with dilations. */
function convolve(node: Node, images: Edge, taps: Edge): Edge | string {
  const [strides, dilations] = ["strides", "dilations"].map((name) => getIntegers(node, name));
  if (strides.length < 4 || strides.length !== dilations.length) return "without a stride and a dilation for each axis";
  const isSpread = [strides, dilations].every((sizes) => sizes.some((size) => size > 1));
  const isPadded = skipsWithSame(node, shapeOf(taps) ?? []);
  const filter = isSpread ? dilated(taps, dilations) : taps;
  const x = isPadded ? padSame(images, filter, strides) : images;
  const attrs = { ...(isSpread && { dilations: dilations.map(() => 1) }), ...(isPadded && { padding: "VALID" }) };

  const [channels, groupChannels] = [channelsOf(images), shapeOf(taps)?.at(-2) ?? -1];
  const groups = Math.min(channels, groupChannels) > 0 ? channels / groupChannels : undefined;
  if (groups === 1 || node.op === "DepthwiseConv2dNative") return like(node, [x, filter], attrs);
  if (node.op === "Conv2D" && groups === channels) {
    const perChannel = op("Reshape", filter, concat([sizesOf(filter, 0, 2), [channels, -1]]));
    return like({ ...node, op: "DepthwiseConv2dNative" }, [x, perChannel], attrs);
  }
  if (!groups) return like(node, [x, ungrouped(x, filter, strides.length)], attrs);
  if (!Number.isInteger(groups) || groups > MOST_GROUPS) return `with ${groups} groups`;
  const splits = [x, filter].map((each) => opWith("Split", { num_split: groups }, -1, each).node);
  const parts = Array.from({ length: groups }, (_, at) =>
    like(
      node,
      splits.map((split) => outputOf(split, at)),
      attrs,
    ),
  );
  return concat(parts, -1);
}

/** A transposed convolution, whose `dilations` TensorFlow.js ignores. */
function convolveBack(node: Node, sizes: Edge, filter: Edge, x: Edge): Edge | string {
  const [filterChannels, channels] = [shapeOf(filter)?.at(-2) ?? -1, shapeOf(outputOf(node))?.at(-1) ?? -1];
  if (shapeOf(sizes)?.[0] === 2) return "with sizes for only the height and width";
  if (filterChannels > 0 && channels > filterChannels) return "with groups";
  const taps = dilated(filter, getIntegers(node, "dilations"));
  if (node.op === "Conv2DBackpropInput") return like(node, [sizes, taps, x], { dilations: [1, 1, 1, 1] });

  // TensorFlow.js has no such op for volumes. It is a plain convolution of the spread input with the mirrored filter.
  const spaced = spread(x, getIntegers(node, "strides"));
  const [given, window] = [sizesOf(spaced, 1, 4), op("Sub", sizesOf(taps, 0, 3), 1)];
  const lacking = op("Sub", op("Slice", sizes, [1], [3]), given);
  const cut = op("FloorDiv", op("Maximum", op("Sub", window, lacking), 0), 2);
  const padded = padVolume(spaced, op("Sub", window, cut), op("AddV2", lacking, cut));
  // WebGL reverses no tensor of five axes.
  const flat = op("ReverseV2", op("Reshape", taps, concat([[-1], sizesOf(taps, 3)])), [0]);
  const mirrored = op("Transpose", op("Reshape", flat, op("Shape", taps)), [0, 1, 2, 4, 3]);
  return opWith("Conv3D", { strides: [1, 1, 1, 1, 1], padding: "VALID" }, padded, mirrored);
}

/** A convolution with one filter for each place in a patch. */
function patches(node: Node, x: Edge): Edge {
  const [, height, width] = getIntegers(node, "ksizes");
  const size = op("Mul", sizeAt(x, 3), height * width);
  const identity = cast(op("Equal", op("ExpandDims", range(size), 1), range(size)), DataType.DT_FLOAT);
  const filter = dilated(op("Reshape", identity, vector(height, width, -1, size)), getIntegers(node, "rates"));
  return opWith("Conv2D", { strides: getIntegers(node, "strides"), padding: getText(node, "padding") }, x, filter);
}

/** The rewrites of ops that slide a window over images. */
export function convolutionRewrites(): Rewrites {
  return {
    "Conv2D Conv3D DepthwiseConv2dNative": withChannelsLast(convolve),
    "Conv2DBackpropInput Conv3DBackpropInputV2": withChannelsLast(convolveBack, 2),
    "AvgPool MaxPool AvgPool3D MaxPool3D": withChannelsLast(pool),
    DepthToSpace: withChannelsLast(() => undefined),
    ExtractImagePatches: patches,
  };
}
