// The images among a record's values, and the boxes that its other features draw on them.

import { dataViewOf } from "../../files/io/buffers.ts";
import type { Tensor } from "../../tensor/dtypes.ts";
import type { FeatureData } from "../../tensor/feature-values.ts";
import { decodeUtf8 } from "../../wire/bytes.ts";

/** A rectangle around an object. Its edges are shares of the image's width and height, unless `inPixels`. */
export interface Box {
  left: number;
  top: number;
  right: number;
  bottom: number;
  inPixels: boolean;
  label: string;
}

/** An image file that a browser can show. */
export interface Image {
  /** Such as `image/png`. */
  type: string;
  bytes: Uint8Array;
  boxes?: Box[];
}

/** Only formats of pixels are here. An SVG file can hold a program, so it stays text. */
const SIGNATURES: [type: string, start: RegExp][] = [
  ["image/png", /^\x89PNG\r\n/],
  ["image/jpeg", /^\xff\xd8\xff/],
  ["image/gif", /^GIF8[79]a/],
  ["image/webp", /^RIFF.{4}WEBP/s],
  ["image/avif", /^.{4}ftypavi[fs]/s],
  ["image/bmp", /^BM.{4}\0{4}/s],
];

/** Enough of a file to tell its format. */
export const SIGNATURE_BYTES = 12;

/** Such as `PNG`. */
export function formatOf({ type }: Image): string {
  return type.replace("image/", "").toUpperCase();
}

/** The image that these bytes are, if they are one. */
export function imageIn(bytes: Uint8Array): Image | undefined {
  const head = String.fromCharCode(...bytes.subarray(0, SIGNATURE_BYTES));
  const [type] = SIGNATURES.find(([, start]) => start.test(head)) ?? [];
  return type === undefined ? undefined : { type, bytes };
}

const [EXIF_MARKER, PIXELS_MARKER] = [0xffe1, 0xffda];

/**
 * A copy in memory of its own. That of a JPEG hides its EXIF data, by which a browser would swap its width and height.
 * TensorFlow ignores that data, and so do the boxes.
 */
export function copyAsStored(image: Image): Image {
  const bytes = image.bytes.slice();
  const view = dataViewOf(bytes);
  // Each segment is a marker, its length, and for EXIF that word.
  for (let at = 2; image.type === "image/jpeg" && at + 4 < bytes.length; at += 2 + view.getUint16(at + 2)) {
    if (bytes[at] !== 0xff || view.getUint16(at) === PIXELS_MARKER) break;
    if (view.getUint16(at) === EXIF_MARKER) bytes[at + 4] = 0;
  }
  return { ...image, bytes };
}

/** A smaller array of bytes is likelier a table than a picture. */
const LEAST_SIDE = 8;

/** A larger one is a layer's weights. */
const MOST_PIXELS = 0x1000000;

const BMP_HEADER_BYTES = 54;

/** A `uint8` tensor of the shape `[height, width]`, or with 1, 3 or 4 channels, as a BMP file. Alpha is left out. */
export function pixelImage(tensor: Tensor): Image | undefined {
  const [height = 0, width = 0, channels = 1] = tensor.shape;
  const fits = tensor.shape.length <= 3 && Math.min(height, width) >= LEAST_SIDE && [1, 3, 4].includes(channels);
  if (tensor.dtype !== "uint8" || !fits || height * width > MOST_PIXELS) return undefined;
  const bytes = new Uint8Array(BMP_HEADER_BYTES + 4 * height * width);
  const view = dataViewOf(bytes);
  bytes.set([0x42, 0x4d]);
  view.setUint32(2, bytes.length, true);
  view.setUint32(10, BMP_HEADER_BYTES, true);
  view.setUint32(14, BMP_HEADER_BYTES - 14, true);
  view.setInt32(18, width, true);
  // A negative height puts the top row first.
  view.setInt32(22, -height, true);
  const [planes, bitsPerPixel] = [1, 32];
  view.setUint16(26, planes, true);
  view.setUint16(28, bitsPerPixel, true);
  for (let pixel = 0; pixel < height * width; pixel++) {
    // BMP has blue first.
    for (let color = 0; color < 3; color++) {
      bytes[BMP_HEADER_BYTES + 4 * pixel + 2 - color] = tensor.data[pixel * channels + (channels > 1 ? color : 0)];
    }
  }
  return { type: "image/bmp", bytes };
}

type Features = ReadonlyMap<string, FeatureData>;

/** The features that boxes belong to: that of the Object Detection API, and that of TensorFlow Datasets. */
export const BOXED_FEATURES = ["image/encoded", "image"];

/** The Object Detection API's true boxes and predicted ones, each with the features that may name their classes. */
const BOX_FEATURES: [prefix: string, labels: string[]][] = [
  ["image/object/bbox/", ["image/object/class/text", "image/object/class/label", "image/object/bbox/label"]],
  ["image/detection/bbox/", ["image/detection/label"]],
];

/** A share may stray a little past 1, but not this far. */
const LEAST_PIXELS = 2;

function numbersIn(features: Features, name: string): number[] {
  const data = features.get(name) ?? [];
  return Array.isArray(data) ? [] : Array.from<number | bigint, number>(data, Number);
}

function labelAt(features: Features, names: readonly string[], at: number): string {
  const texts = names.map((name) => {
    const label = features.get(name)?.[at] ?? "";
    return typeof label === "object" ? decodeUtf8(label) : String(label);
  });
  return texts.find(Boolean) ?? "";
}

function boxesOf(edges: number[][], labelOf: (at: number) => string): Box[] {
  const inPixels = edges.some((box) => box.every(Number.isFinite) && Math.max(...box) >= LEAST_PIXELS);
  return edges
    .map(([top, left, bottom, right], at) => ({ left, top, right, bottom, inPixels, label: labelOf(at) }))
    .filter((_, at) => edges[at].every(Number.isFinite));
}

/** The boxes that an Example's features describe. One that lacks an edge is left out. */
export function boxesIn(features: Features): Box[] {
  const byEdge = BOX_FEATURES.flatMap(([prefix, labels]) => {
    const lists = ["ymin", "xmin", "ymax", "xmax"].map((edge) => numbersIn(features, prefix + edge));
    const edges = lists[0].map((_, at) => lists.map((list) => list[at]));
    return boxesOf(edges, (at) => labelAt(features, labels, at));
  });
  // TensorFlow Datasets keeps the four edges of each box together.
  const flat = numbersIn(features, "objects/bbox");
  const edges = Array.from({ length: flat.length >> 2 }, (_, at) => flat.slice(4 * at, 4 * at + 4));
  return [...byEdge, ...boxesOf(edges, (at) => labelAt(features, ["objects/label"], at))];
}
