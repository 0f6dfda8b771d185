// Rewrites of ops that work on each element, and of reductions.

import { DataType } from "../../messages/tensor/types.ts";
import { constantOf, getFlag, getNumber } from "../attrs.ts";
import { type Edge, type Node, outputOf } from "../nodes.ts";
import {
  cast,
  concat,
  float,
  isFloat,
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
  zeros,
} from "./build.ts";
import { MAX_INT32 } from "./dtypes.ts";

/** The `Abs` of TensorFlow.js passes integers through float32. */
function magnitude(x: Edge): Edge {
  return op("Maximum", x, op("Neg", x));
}

/** TensorFlow.js divides integers by rounding down, where these ops round towards zero. */
function truncatedQuotient(x: Edge, y: Edge): Edge {
  return op("Mul", op("Mul", op("Sign", x), op("Sign", y)), op("FloorDiv", magnitude(x), magnitude(y)));
}

function zeroWhereZero(x: Edge, otherwise: Edge): Edge {
  return op("SelectV2", op("NotEqual", x, float(0)), otherwise, float(0));
}

function clip(x: Edge, least: Edge, greatest: Edge): Edge {
  return op("Maximum", op("Minimum", x, greatest), least);
}

/** TensorFlow.js passes the values on unchanged. TensorFlow first shifts the range so that zero is one of its levels. */
function quantize(node: Node, x: Edge, min: Edge, max: Edge): Edge {
  const [first, last] = [float(Number(getFlag(node, "narrow_range"))), float(2 ** getNumber(node, "num_bits") - 1)];
  const nearest = (value: Edge): Edge => op("Floor", op("AddV2", value, float(0.5)));
  const [width, levels] = [op("Sub", max, min), op("Sub", last, first)];
  const step = op("RealDiv", width, levels);
  const zero = nearest(clip(op("Sub", first, op("RealDiv", min, step)), first, last));
  const [least, greatest] = [first, last].map((level) => op("Mul", op("Sub", level, zero), step));
  const level = nearest(op("Mul", op("Sub", clip(x, least, greatest), least), op("RealDiv", levels, width)));
  return zeroWhereZero(width, op("AddV2", op("Mul", level, step), least));
}

/** TensorFlow.js takes the length from the input, whatever `fft_length` says. */
function fourier(_: Node, x: Edge, length: Edge): Edge {
  const cut = opWith("StridedSlice", { ellipsis_mask: 1 }, x, [0, 0], concat([[0], length]), [1, 1]);
  const missing = op("Sub", length, sizeAt(cut, -1));
  return op("RFFT", concat([cut, zeros(concat([sizesOf(x, 0, -1), missing]), DataType.DT_FLOAT)], -1), length);
}

/** Rounding errors add up in the `Range` of TensorFlow.js, and it counts the steps in another precision. */
function floatRange(start: Edge, limit: Edge, delta: Edge): Edge {
  const count = cast(op("Ceil", op("Abs", op("RealDiv", op("Sub", limit, start), delta))), DataType.DT_INT32);
  return op("AddV2", start, op("Mul", cast(range(count), DataType.DT_FLOAT), delta));
}

/** Over no values, TensorFlow gives the one that any other would replace. TensorFlow.js gives NaN or 0. */
function extreme(node: Node, x: Edge, axes: Edge): Edge | undefined {
  const shape = shapeOf(x);
  if (valuesOf(axes)?.every((axis) => (shape?.at(axis) ?? -1) > 0)) return undefined;
  const sign = node.op === "Max" ? -1 : 1;
  const start = isFloat(node) ? float(sign * Number.POSITIVE_INFINITY) : sign < 0 ? -MAX_INT32 - 1 : MAX_INT32;
  const none = node.op === "All" ? cast(1, DataType.DT_BOOL) : start;
  return op("SelectV2", op("Greater", op("Size", x), 0), like(node, [x, axes]), none);
}

/** Keras's `argmax` reads the sign bit of floats, which tells -0 from 0. No other use of bits is converted. */
function signBit(_: Node, { node: source }: Edge, mask: Edge): Edge | string {
  const least = -MAX_INT32 - 1;
  if (source.op !== "Bitcast" || !isFloat(source) || `${valuesOf(mask)}` !== `${least}`) return "for other than a sign";
  const [x] = source.inputs;
  return op("SelectV2", op("Less", op("AddV2", x, op("Reciprocal", x)), float(0)), least, 0);
}

/** On WebGL, the maximum of some values is never below minus this. */
const WEBGL_EXTREME = 1e20;

/** Attention masks what it must not see with the least float32, and may so mask a whole row. */
function isExtremeMask(node: Node): boolean {
  const values = constantOf(node)?.dtype === DataType.DT_FLOAT ? valuesOf(outputOf(node)) : undefined;
  return !!values?.some((value) => Math.abs(value) > WEBGL_EXTREME && Number.isFinite(value));
}

/** Subtracts each row's maximum, found on a smaller scale. That changes no result, but gives WebGL one for such a row. */
function shiftedSoftmax(node: Node, x: Edge): Edge {
  const greatest = opWith("Max", { keep_dims: true }, op("Mul", x, float(2 ** -64)), -1);
  return like(node, [op("Sub", x, op("Mul", greatest, float(2 ** 64)))]);
}

/** The rewrites of arithmetic, for a graph of these nodes. */
export function mathRewrites(nodes: readonly Node[]): Rewrites {
  return {
    ...(nodes.some(isExtremeMask) && { "Softmax LogSoftmax": shiftedSoftmax }),
    Erfc: (_, x) => op("Sub", float(1), op("Erf", x)),
    Inv: (_, x) => op("Reciprocal", x),
    Rint: (_, x) => op("Round", x),
    Softsign: (_, x) => op("RealDiv", x, op("AddV2", op("Abs", x), float(1))),
    MulNoNan: (_, x, y) => zeroWhereZero(y, op("Mul", x, y)),
    Xdivy: (_, x, y) => zeroWhereZero(x, op("RealDiv", x, y)),
    Xlogy: (_, x, y) => zeroWhereZero(x, op("Mul", x, op("Log", y))),
    Xlog1py: (_, x, y) => zeroWhereZero(x, op("Mul", x, op("Log1p", y))),
    Abs: (node, x) => (isFloat(node) ? undefined : magnitude(x)),
    // TensorFlow.js takes only the first number of each bound.
    ClipByValue: (_, x, least, greatest) => clip(x, least, greatest),

    Div: (node, x, y) => (isFloat(node) ? op("RealDiv", x, y) : truncatedQuotient(x, y)),
    TruncateDiv: (node, x, y) => (isFloat(node) ? "on float32" : truncatedQuotient(x, y)),
    // That of TensorFlow.js always gives integers.
    FloorDiv: (node, x, y) => (isFloat(node) ? op("Floor", op("RealDiv", x, y)) : undefined),
    "Mod TruncateMod": (_, x, y) => op("Mul", op("Sign", x), op("FloorMod", magnitude(x), magnitude(y))),
    Mean(node, x, axes) {
      if (isFloat(node)) return undefined;
      const sum = like({ ...node, op: "Sum" }, [x, axes]);
      return truncatedQuotient(sum, op("FloorDiv", op("Size", x), op("Size", sum)));
    },
    "Max Min All": extreme,
    EuclideanNorm: (node, x, axes) => op("Sqrt", like({ ...node, op: "Sum" }, [op("Square", x), axes])),
    "Cumsum Cumprod": (node, x, axis) =>
      (valuesOf(axis)?.[0] ?? -1) >= 0 ? undefined : like(node, [x, op("FloorMod", axis, op("Rank", x))]),

    "FakeQuantWithMinMaxVars FakeQuantWithMinMaxVarsPerChannel": quantize,
    FakeQuantWithMinMaxArgs: (node, x) =>
      quantize(node, x, float(getNumber(node, "min")), float(getNumber(node, "max"))),
    BitwiseAnd: signBit,
    RFFT: fourier,
    // On WebGL, the parts of a spectrum come as a matrix.
    "Real Imag ComplexAbs": (node, x) => op("Reshape", like(node, [x]), op("Shape", x)),
    Range: (node, start, limit, delta) =>
      typeOf(node, "Tidx") === DataType.DT_FLOAT ? floatRange(start, limit, delta) : undefined,
  };
}
