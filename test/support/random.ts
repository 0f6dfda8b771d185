import fc from "fast-check";

const SEED = Number(process.env.TEST_SEED ?? 1);

/** Checks a fast-check property with a fixed seed. Await it if the property is async. */
export const check = (property, numRuns = 100) =>
  fc.assert(property, { seed: SEED, numRuns, includeErrorInReport: true });

/** A seeded xorshift generator. The function it returns gives a whole number below its argument. */
export function randomBelow(seed = SEED) {
  let state = Math.imul(seed, 0x9e3779b1) | 1;
  return (limit) => {
    state ^= state << 13;
    state ^= state >>> 17;
    state ^= state << 5;
    return Math.floor(((state >>> 0) / 2 ** 32) * limit);
  };
}

export const randomBytes = (length, below = randomBelow()) => new Uint8Array(length).map(() => below(256));
