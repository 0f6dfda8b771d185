import { RECENT_SLOT_BITS } from "../thresholds.ts";

const recent: (string | undefined)[] = /* @__PURE__ */ new Array(1 << RECENT_SLOT_BITS);

/**
 * Map keys and short names come again and again. Handing back the string made last time takes 25 ns where decoding
 * takes 150, and a Map need not hash it again. `decode` makes the string when it is not a recent one.
 */
export function recentString<Source>(
  source: Source,
  input: Uint8Array,
  start: number,
  length: number,
  decode: (source: Source, start: number, length: number) => string,
): string {
  let slot = length;
  // With a cheaper hash, whole families of names such as `count_1` and `ratio_1` evict one another.
  for (let i = 0; i < length; i++) slot = Math.imul(slot ^ input[start + i], 0x9e3779b1);
  slot >>>= 32 - RECENT_SLOT_BITS;
  let text = recent[slot];
  if (text?.length === length) {
    let same = 0;
    while (same < length && text.charCodeAt(same) === input[start + same]) same++;
    if (same === length) return text;
  }
  text = decode(source, start, length);
  // Only in ASCII can characters be compared with bytes.
  if (text.length === length) recent[slot] = text;
  return text;
}
