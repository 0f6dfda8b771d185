// The logs in the README's picture.
import { eventWriter } from "../../../src/files/index.ts";
import { localDirectory } from "../../../src/fs/index.ts";
import { randomBelow } from "../../support/random.ts";

const HIDDEN = 16;
const BATCH_SIZE = 128;

/** Trains a net of one hidden layer to tell the inside of a circle, and logs how that goes. */
async function train(directory, learningRate) {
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
  const log = eventWriter(directory, { run: `lr-${learningRate}`, flushMs: Infinity });
  log.hparams({ learning_rate: learningRate, batch_size: BATCH_SIZE, optimizer: "sgd" });
  for (let step = 0; step <= 600; step++) {
    const gradient = new Float64Array(weights.length);
    let [loss, right] = [0, 0];
    for (let sample = 0; sample < BATCH_SIZE; sample++) {
      const [x, y] = [2 * random(), 2 * random()];
      const target = Number(x * x + y * y < 2.5);
      const { units, chance } = forward(x, y);
      loss -= Math.log(target ? chance : 1 - chance) / BATCH_SIZE;
      right += Number(Math.round(chance) === target) / BATCH_SIZE;
      const error = (chance - target) / BATCH_SIZE;
      for (const [at, unit] of units.entries()) {
        const inner = error * weights[4 * at + 3] * (1 - unit * unit);
        for (const [offset, part] of [inner * x, inner * y, inner, error * unit].entries())
          gradient[4 * at + offset] += part;
      }
      gradient[4 * HIDDEN] += error;
    }
    for (const [at, part] of gradient.entries()) weights[at] -= learningRate * part;
    log.scalar("loss", loss, step);
    log.scalar("accuracy", right, step);
  }
  await log.close();
}

/** Logs a run for each of four learning rates. */
export async function writeTraining(folder) {
  for (const rate of [0.03, 0.1, 0.3, 1]) await train(localDirectory(folder), rate);
}
