// Data for the page to show: Examples, and drawn images with their boxes.
import { crc32, deflateSync } from "node:zlib";
import { Example, exampleFrom } from "../../src/index.ts";
import { randomBelow } from "./random.ts";

export const example = (values) => Example.encode(exampleFrom(values));

/** A PNG file. `colorAt` gives the red, green and blue of a pixel. */
export function png(width, height, colorAt) {
  function chunk(type, data) {
    const bytes = Buffer.concat([Buffer.alloc(4), Buffer.from(type), data, Buffer.alloc(4)]);
    bytes.writeUInt32BE(data.length);
    bytes.writeUInt32BE(crc32(bytes.subarray(4, -4)), bytes.length - 4);
    return bytes;
  }
  const header = Buffer.from([0, 0, 0, 0, 0, 0, 0, 0, 8, 2, 0, 0, 0]);
  header.writeUInt32BE(width);
  header.writeUInt32BE(height, 4);
  const row = (y) => [0, ...Array.from({ length: width }, (_, x) => colorAt(x, y)).flat()];
  const pixels = Buffer.concat(Array.from({ length: height }, (_, y) => Buffer.from(row(y))));
  const chunks = [chunk("IHDR", header), chunk("IDAT", deflateSync(pixels)), chunk("IEND", Buffer.alloc(0))];
  return new Uint8Array(Buffer.concat([Buffer.from("\x89PNG\r\n\x1a\n", "latin1"), ...chunks]));
}

const SHAPES = [
  { name: "disc", color: [238, 122, 23], holds: (x, y) => x * x + y * y <= 0.8 },
  { name: "diamond", color: [24, 166, 115], holds: (x, y) => Math.abs(x) + Math.abs(y) <= 0.9 },
];

/** An Example as the Object Detection API has it, of 160 by 120 pixels. Its first box is the same in all. */
export function detectionExample(index) {
  const below = randomBelow(index + 1);
  const objects = [
    { label: index % 2, left: 20, top: 30, side: 60 },
    { label: (index + 1) % 2, left: 90 + below(25), top: 10 + below(60), side: 40 },
  ];
  const image = png(160, 120, (x, y) => {
    const hit = objects.find(({ label, left, top, side }) =>
      SHAPES[label].holds((2 * (x - left)) / side - 1, (2 * (y - top)) / side - 1),
    );
    return hit ? SHAPES[hit.label].color : [215 - (y >> 2), 225 - (y >> 2), 240];
  });
  return example({
    "image/encoded": image,
    "image/filename": `shapes-${index}.png`,
    "image/source_id": BigInt(index),
    "image/object/bbox/xmin": objects.map(({ left }) => left / 160),
    "image/object/bbox/xmax": objects.map(({ left, side }) => (left + side) / 160),
    "image/object/bbox/ymin": objects.map(({ top }) => top / 120),
    "image/object/bbox/ymax": objects.map(({ top, side }) => (top + side) / 120),
    "image/object/class/text": objects.map(({ label }) => SHAPES[label].name),
    "image/object/class/label": objects.map(({ label }) => BigInt(label + 1)),
  });
}
