// A stored cursor counts on these orders. Whoever changes them must change `ORDER_VERSION` too.

/** Lets each bit of the input change half of the output's. */
function scramble(value: number): number {
  const first = Math.imul(value ^ (value >>> 16), 0x21f0aaad);
  const second = Math.imul(first ^ (first >>> 15), 0x735a2d97);
  return (second ^ (second >>> 15)) >>> 0;
}

const GOLDEN_STEP = 0x9e3779b9;

/** The numbers below `length` in an order that the keys, which are safe integers, fix on every platform. */
export function permutation(length: number, keys: readonly number[]): Uint32Array {
  let state = 0;
  for (const key of keys) state = scramble(scramble((state + GOLDEN_STEP) ^ key) ^ Math.floor(key / 2 ** 32));
  const order = new Uint32Array(length);
  for (let at = 0; at < length; at++) {
    state = (state + GOLDEN_STEP) | 0;
    const other = Math.floor((scramble(state) / 2 ** 32) * (at + 1));
    order[at] = order[other];
    order[other] = at;
  }
  return order;
}
