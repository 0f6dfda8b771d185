// Data for the page to show: drawn images with their boxes, and the logs of a small model that is trained here.
import { crc32, deflateSync } from "node:zlib";
import { eventWriter, writeRecords, writeSafetensors, writeShards } from "../../src/files/index.ts";
import { localDirectory } from "../../src/fs/index.ts";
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

const HIDDEN = 16;

/** Trains a net of one hidden layer to tell the inside of a circle, and logs how that goes. Gives its weights. */
async function train(directory, learningRate, batchSize) {
  const below = randomBelow(7);
  const random = () => below(2 ** 20) / 2 ** 19 - 1;
  // Each unit has two weights and a bias going in, and one weight going out. The output's bias comes last.
  const weights = Float32Array.from({ length: 4 * HIDDEN + 1 }, random);
  function forward(x, y) {
    const units = Array.from({ length: HIDDEN }, (_, at) =>
      Math.tanh(weights[4 * at] * x + weights[4 * at + 1] * y + weights[4 * at + 2]),
    );
    const sum = units.reduce((total, unit, at) => total + unit * weights[4 * at + 3], weights.at(-1));
    return { units, chance: 1 / (1 + Math.exp(-sum)) };
  }
  const log = eventWriter(directory, { run: `lr-${learningRate}-batch-${batchSize}`, flushMs: Infinity });
  log.hparams({ learning_rate: learningRate, batch_size: batchSize, optimizer: "sgd" });
  log.text("notes", `Plain SGD at a rate of ${learningRate}.\nOne hidden layer of ${HIDDEN} units.`, 0);
  for (let step = 0; step <= 600; step++) {
    const gradient = new Float64Array(weights.length);
    let [loss, right] = [0, 0];
    for (let sample = 0; sample < batchSize; sample++) {
      const [x, y] = [2 * random(), 2 * random()];
      const target = Number(x * x + y * y < 2.5);
      const { units, chance } = forward(x, y);
      loss -= Math.log(target ? chance : 1 - chance) / batchSize;
      right += Number(Math.round(chance) === target) / batchSize;
      const error = (chance - target) / batchSize;
      for (const [at, unit] of units.entries()) {
        const inner = error * weights[4 * at + 3] * (1 - unit * unit);
        for (const [offset, part] of [inner * x, inner * y, inner, error * unit].entries())
          gradient[4 * at + offset] += part;
      }
      gradient[4 * HIDDEN] += error;
    }
    for (const [at, part] of gradient.entries()) weights[at] -= learningRate * part;
    const scalars = {
      loss,
      accuracy: right,
      "norm/gradient": Math.hypot(...gradient),
      "norm/weights": Math.hypot(...weights),
    };
    for (const [tag, value] of Object.entries(scalars)) log.scalar(tag, value, step);
    const shade = (x, y) => [59, 127, 240].map((color) => 255 - (255 - color) * forward(x / 8 - 2, y / 8 - 2).chance);
    if (step % 200 === 0) log.image("prediction", png(32, 32, shade), step);
  }
  await log.close();
  return weights;
}

/** Fills a folder with `data/`, `logs/` and `model.safetensors`. */
export async function writeDemo(folder) {
  const directory = localDirectory(folder);
  const examples = Array.from({ length: 60 }, (_, index) => detectionExample(index));
  await writeShards(directory, "data/train.tfrecord", examples, { count: 3 });
  await directory.write("data/test.tfrecord", writeRecords(examples.slice(0, 3)));
  let data = new Float32Array();
  for (const [rate, size] of [
    [0.03, 64],
    [0.1, 64],
    [0.3, 128],
    [1, 128],
  ])
    data = await train(localDirectory(`${folder}/logs`), rate, size);
  const layer = { dtype: "float32", shape: [HIDDEN, 4], data: data.subarray(0, -1) };
  await directory.write(
    "model.safetensors",
    writeSafetensors({ layer, bias: { dtype: "float32", shape: [], data: data.subarray(-1) } }),
  );
}
