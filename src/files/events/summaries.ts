import type { HistogramProto } from "../../messages/summary/histogram.ts";
import type { Summary_Image, Summary_Value } from "../../messages/summary/summary.ts";
import { tensorToProto } from "../../tensor/tensor-proto.ts";
import { encodeUtf8 } from "../../wire/bytes.ts";
import { refuseValue } from "../../wire/errors.ts";
import { isBytes } from "../../wire/kinds.ts";
import type { Init } from "../../wire/types.ts";
import { dataViewOf } from "../io/buffers.ts";

/** A loss that has blown up is still worth a point, so a number too large for a float becomes infinity. */
export function scalarSummary(value: number): Init<Summary_Value> {
  if (typeof value !== "number") refuseValue("value", "a number", value);
  return { value: { case: "simpleValue", value: Math.fround(value) } };
}

/** Weights that have blown up must not stop a training run, so NaN and the infinities are only left out. */
function finiteNumbers(values: ArrayLike<number | bigint>): Float64Array {
  if (!Number.isInteger(values?.length) || typeof values !== "object")
    refuseValue("values", "numbers, as in a tensor's data", values);
  const numbers = Float64Array.from(values, (value) =>
    typeof value === "bigint" || typeof value === "number" ? Number(value) : refuseValue("values", "numbers", value),
  );
  return numbers.filter(Number.isFinite);
}

function histogramOf(numbers: Float64Array, buckets: number): Init<HistogramProto> {
  if (numbers.length === 0) return { bucketLimit: [0], bucket: [0] };
  const min = numbers.reduce((a, b) => Math.min(a, b));
  const max = numbers.reduce((a, b) => Math.max(a, b));
  const bucket = new Float64Array(min === max ? 1 : buckets);
  const width = max / bucket.length - min / bucket.length;
  // In halves, as the distance between two finite numbers may not be finite.
  for (const value of numbers)
    bucket[Math.min(bucket.length - 1, Math.floor((value / 2 - min / 2) / (width / 2)) || 0)]++;
  return {
    min,
    max,
    num: numbers.length,
    sum: numbers.reduce((sum, value) => sum + value, 0),
    sumSquares: numbers.reduce((sum, value) => sum + value * value, 0),
    bucketLimit: bucket.map((_, index) =>
      index === bucket.length - 1 ? max : 2 * (min / 2 + (width / 2) * (index + 1)),
    ),
    bucket,
  };
}

export function histogramSummary(values: ArrayLike<number | bigint>, buckets: number): Init<Summary_Value> {
  return { value: { case: "histo", value: histogramOf(finiteNumbers(values), buckets) } };
}

export function textSummary(text: string): Init<Summary_Value> {
  if (typeof text !== "string") refuseValue("text", "a string", text);
  const tensor = tensorToProto({ dtype: "string", shape: [], data: [encodeUtf8(text)] });
  return { metadata: { pluginData: { pluginName: "text" } }, value: { case: "tensor", value: tensor } };
}

const PNG_SIGNATURE = 0x89504e470d0a1a0an;
/** By PNG's colour type: grey, RGB, palette, grey with alpha, RGBA. */
const CHANNELS: Record<number, number> = { 0: 1, 2: 3, 3: 3, 4: 2, 6: 4 };

type ImageFacts = Pick<Summary_Image, "width" | "height" | "colorspace">;

function pngFacts(view: DataView): ImageFacts | undefined {
  if (view.byteLength < 26 || view.getBigUint64(0) !== PNG_SIGNATURE) return undefined;
  return { width: view.getUint32(16), height: view.getUint32(20), colorspace: CHANNELS[view.getUint8(25)] };
}

const JPEG_START = 0xffd8;
/** Of the markers from 0xc0 to 0xcf, these alone start no frame. */
const JPEG_TABLES = [0xc4, 0xc8, 0xcc];

/** It goes from segment to segment, since one may hold a thumbnail with a frame of its own. */
function jpegFacts(view: DataView): ImageFacts | undefined {
  if (view.byteLength < 2 || view.getUint16(0) !== JPEG_START) return undefined;
  for (let at = 2; at + 10 <= view.byteLength && view.getUint8(at) === 0xff; ) {
    const marker = view.getUint8(at + 1);
    if (marker >> 4 === 0xc && !JPEG_TABLES.includes(marker)) {
      // Four components are CMYK, which shows as RGB.
      const colorspace = view.getUint8(at + 9) === 1 ? 1 : 3;
      return { width: view.getUint16(at + 7), height: view.getUint16(at + 5), colorspace };
    }
    // Any number of 0xff may pad a marker.
    at += marker === 0xff ? 1 : 2 + view.getUint16(at + 2);
  }
  return undefined;
}

export function imageSummary(image: Uint8Array): Init<Summary_Value> {
  const facts = isBytes(image) && (pngFacts(dataViewOf(image)) ?? jpegFacts(dataViewOf(image)));
  if (!facts) refuseValue("image", "the bytes of a PNG or JPEG file", image);
  return { value: { case: "image", value: { ...facts, encodedImageString: image } } };
}
