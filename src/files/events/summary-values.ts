// What a summary's value holds, in the forms of TensorFlow 1 and 2. PyTorch writes both.

import type { HistogramProto } from "../../messages/summary/histogram.ts";
import { DataClass, type Summary_Value } from "../../messages/summary/summary.ts";
import type { TensorProto } from "../../messages/tensor/tensor.ts";
import { DataType } from "../../messages/tensor/types.ts";
import { limitsOf, type SizeOptions } from "../../options/limits.ts";
import { findDType } from "../../tensor/dtypes.ts";
import { isNarrowFloat } from "../../tensor/narrow-floats.ts";
import { elementCount, partialShapeOf } from "../../tensor/shape.ts";
import { tensorFromProto } from "../../tensor/tensor-proto.ts";
import { toFloat32 } from "../../tensor/to-float32.ts";
import { member } from "../../wire/fields.ts";
import { FileError } from "../file-error.ts";
import { dataViewOf } from "../io/buffers.ts";

/** How many values lie between two edges. */
export interface HistogramBucket {
  left: number;
  right: number;
  count: number;
}

/** The values that share a tag. */
export interface Series {
  /** One string serves all the points. Each record's own would keep the text around it alive. */
  readonly tag: string;
  /** The part of TensorBoard that shows them. Empty until a value names it. */
  plugin: string;
}

/** Makes the function that gives the series of each value in turn. Only a tag's first value has to say what it is. */
export function seriesFinder(): (value: Summary_Value) => Series {
  const known = new Map<string, Series>();
  return ({ tag, nodeName, metadata }) => {
    const name = tag || nodeName;
    const series = known.get(name) ?? { tag: name, plugin: "" };
    known.set(name, series);
    const isScalar = metadata?.dataClass === DataClass.DATA_CLASS_SCALAR;
    series.plugin = isScalar ? "scalars" : metadata?.pluginData?.pluginName || series.plugin;
    return series;
  };
}

function holdsRealNumbers({ dtype }: TensorProto): boolean {
  const info = findDType(dtype);
  return info?.Data !== undefined && info.lanes === 1;
}

function numbersOf(proto: TensorProto, options?: SizeOptions): ArrayLike<unknown> {
  const tensor = tensorFromProto(proto, limitsOf(options));
  return isNarrowFloat(tensor.dtype) ? toFloat32(tensor) : tensor.data;
}

/** The fast path for the tensors of `tf.summary.scalar`. */
function plainFloat({ dtype, tensorShape, tensorContent }: TensorProto): number | undefined {
  const isPlain = dtype === DataType.DT_FLOAT && tensorShape?.dim.length === 0 && !tensorShape.unknownRank;
  return isPlain && tensorContent.length === 4 ? dataViewOf(tensorContent).getFloat32(0, true) : undefined;
}

function numberIn(proto: TensorProto): number | undefined {
  const isOneNumber = holdsRealNumbers(proto) && elementCount(partialShapeOf(proto.tensorShape) ?? []) === 1;
  return isOneNumber ? Number(numbersOf(proto)[0]) : undefined;
}

/** The number, if the value is a scalar. */
export function scalarIn({ value }: Summary_Value, { plugin }: Series): number | undefined {
  if (value?.case !== "tensor") return member(value, "simpleValue");
  // Reading may resume after a tag's first value, so one that never says what it is counts.
  return plugin === "scalars" || plugin === "" ? (plainFloat(value.value) ?? numberIn(value.value)) : undefined;
}

/** As in TensorBoard, the empty buckets at both ends go, and the least and greatest values become the outer edges. */
function bucketsOfProto({ min, max, bucket, bucketLimit }: HistogramProto): HistogramBucket[] {
  let [start, end] = [0, bucket.length];
  while (start < end && !(bucket[start] > 0)) start++;
  while (start < end && !(bucket[end - 1] > 0)) end--;
  if (start < end && bucketLimit.length < end - 1) {
    const reason = `expected a limit for each of a histogram's ${bucket.length} buckets, found ${bucketLimit.length}`;
    throw new FileError("BAD_FORMAT", reason);
  }
  const edges = [min, ...bucketLimit.slice(start, end - 1), max];
  return Array.from(bucket.slice(start, end), (count, at) => ({ left: edges[at], right: edges[at + 1], count }));
}

function bucketsOfTensor(proto: TensorProto, options: SizeOptions): HistogramBucket[] {
  const shape = partialShapeOf(proto.tensorShape) ?? [];
  if (!holdsRealNumbers(proto) || shape.length !== 2 || shape[1] !== 3) {
    const found = `${findDType(proto.dtype)?.dtype ?? "another dtype"} [${shape.join(", ")}]`;
    throw new FileError("BAD_FORMAT", `expected a histogram as rows of three numbers, found ${found}`);
  }
  const numbers = numbersOf(proto, options);
  return Array.from({ length: shape[0] }, (_, row) => ({
    left: Number(numbers[3 * row]),
    right: Number(numbers[3 * row + 1]),
    count: Number(numbers[3 * row + 2]),
  }));
}

/** The buckets, if the value is a histogram. */
export function bucketsIn(
  { value }: Summary_Value,
  { plugin }: Series,
  options: SizeOptions,
): HistogramBucket[] | undefined {
  if (value?.case === "histo") return bucketsOfProto(value.value);
  return value?.case === "tensor" && plugin === "histograms" ? bucketsOfTensor(value.value, options) : undefined;
}

/** Whether the value holds logged images or logged text. */
export function mediaKind({ value }: Summary_Value, { plugin }: Series): "images" | "text" | undefined {
  if (value?.case === "image") return "images";
  const holdsStrings = value?.case === "tensor" && value.value.dtype === DataType.DT_STRING;
  return holdsStrings && (plugin === "images" || plugin === "text") ? plugin : undefined;
}

/** The image files of a value whose `mediaKind` is `images`. TensorFlow 2 puts their width and height before them. */
export function imagesIn({ value }: Summary_Value, options: SizeOptions): Uint8Array[] {
  if (value?.case === "image") return [value.value.encodedImageString];
  return (tensorFromProto(value?.value as TensorProto, limitsOf(options)).data as Uint8Array[]).slice(2);
}

/** The rows of a value whose `mediaKind` is `text`. A single text is one row of one cell, and a list is a column. */
export function textIn({ value }: Summary_Value, options: SizeOptions): string[][] {
  const { shape, data } = tensorFromProto(value?.value as TensorProto, limitsOf(options));
  const decoder = new TextDecoder();
  const cells = (data as Uint8Array[]).map((bytes) => decoder.decode(bytes));
  const width = (shape.length > 1 && shape.at(-1)) || 1;
  return Array.from({ length: cells.length / width }, (_, row) => cells.slice(row * width, (row + 1) * width));
}
