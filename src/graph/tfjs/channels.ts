// A graph that was frozen elsewhere states no shapes. Yet only the number of channels tells whether a convolution has
// groups, and one that might have them costs more to run.

import { attrOf, getText } from "../attrs.ts";
import type { Node } from "../nodes.ts";
import { CHANNELS, channelsOf, shapeOf, valuesOf } from "./build.ts";

const KEEPS_CHANNELS =
  /^(Cast|Relu6?|LeakyRelu|Elu|Selu|Sigmoid|Softplus|Tanh|Erfc?|Neg|R?[Ss]qrt|LRN|(Max|Avg)Pool|Resize.*|(Space|Batch)To.*ND)$/;

function findChannels(node: Node): number {
  const { op, inputs } = node;
  const [first, second] = inputs;
  if (getText(node, "data_format").startsWith("NC")) return -1;
  if (KEEPS_CHANNELS.test(op)) return channelsOf(first);
  if (/^(Conv[23]D|BiasAdd|FusedBatchNorm.*)$/.test(op)) return channelsOf(second);
  if (op === "DepthwiseConv2dNative") return Math.max(0, shapeOf(second)?.[2] ?? 0) * channelsOf(second);
  if (op === "Conv2DBackpropInput") return shapeOf(second)?.[2] ?? -1;
  if (/^(Mirror)?Pad$/.test(op)) return `${valuesOf(second)?.slice(-2)}` === "0,0" ? channelsOf(first) : -1;
  if (!/^(Add|AddV2|Sub|Mul|RealDiv|Maximum|Minimum|ConcatV2)$/.test(op)) return -1;
  const counts = inputs.map(channelsOf);
  // An operand with one channel, or none, is broadcast.
  if (op !== "ConcatV2") return counts.find((count) => count > 1) ?? -1;
  const parts = counts.slice(0, -1);
  const isLastAxis = valuesOf(inputs[parts.length])?.[0] === -1;
  return isLastAxis && !parts.includes(-1) ? parts.reduce((sum, count) => sum + count, 0) : -1;
}

/** Notes a node's channels, if those of its inputs tell. */
export function noteChannels(node: Node): void {
  const channels = findChannels(node);
  if (channels > 0) node.attr.set(CHANNELS, attrOf(channels));
}
