// Lists of numbers are read and written as 32-bit words, so that one loop serves every type and makes no `bigint`.
// A short list has no buffer to see as words: asking for one makes V8 give it one, which takes 500 ns. It goes through here.

import type { ListFormat, NumberList } from "../types.ts";
import { SCRATCH_WORDS } from "./thresholds.ts";

export const scratch: Int32Array = /* @__PURE__ */ new Int32Array(SCRATCH_WORDS);

/**
 * Copies the first values of a list. It gives up at a NaN, which can lose its bits on the way through a number.
 * V8 keeps a loop fast for up to four classes of array, so there are two.
 */
export function copyValues({ hasBigInts }: ListFormat, from: NumberList, to: NumberList, count: number): boolean {
  if (hasBigInts) {
    for (let i = 0; i < count; i++) to[i] = from[i];
    return true;
  }
  for (let i = 0; i < count; i++) {
    if (Number.isNaN(from[i])) return false;
    to[i] = from[i];
  }
  return true;
}
