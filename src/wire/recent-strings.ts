// Map keys and short names come again and again. Handing back the string made last time saves its allocation
// and, in a Map, its hashing.
const SLOTS = 4096;
const recent: (string | undefined)[] = /* @__PURE__ */ new Array(SLOTS);

export function slotOf(bytes: Uint8Array, start: number, length: number): number {
  let hash = length;
  for (let i = 0; i < length; i++) hash = (Math.imul(hash, 31) + bytes[start + i]) | 0;
  return hash & (SLOTS - 1);
}

/** The string in the slot, if these bytes spell it. */
export function recall(slot: number, bytes: Uint8Array, start: number, length: number): string | undefined {
  const text = recent[slot];
  if (text === undefined || text.length !== length) return undefined;
  for (let i = 0; i < length; i++) if (text.charCodeAt(i) !== bytes[start + i]) return undefined;
  return text;
}

/** Keeps only ASCII, since `recall` compares characters with bytes. */
export function remember(slot: number, text: string, byteLength: number): string {
  if (text.length === byteLength) recent[slot] = text;
  return text;
}
