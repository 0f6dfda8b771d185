// Runs of `float`, which in Examples and events often hold one value. The plain way would give each a buffer.
import { LEN } from "../constants.ts";
import type { Reader } from "../reader.ts";
import { cellFloat, cellWords } from "../scratch.ts";
import { SHORT_LIST_BYTES } from "../thresholds.ts";
import { wordAt } from "../values/fixed.ts";
import { countFixed, writeFixedRun } from "../values/runs.ts";
import type { Writer } from "../writer.ts";
import { arenaWithRoom, claim, isCheapAlone } from "./arena.ts";

/** Undefined if there is a NaN, which can lose its bits on the way through a number. */
function floatsAlone(input: Uint8Array, pos: number, count: number): Float32Array | undefined {
  const list = new Float32Array(count);
  for (let i = 0; i < count; i++) {
    cellWords[0] = wordAt(input, pos + 4 * i);
    if (Number.isNaN(cellFloat[0])) return undefined;
    list[i] = cellFloat[0];
  }
  return list;
}

function floatsInArena(r: Reader, pos: number, count: number): Float32Array {
  const size = 4 * count;
  const arena = arenaWithRoom(r, size, size);
  const start = claim(arena, size);
  if (size > SHORT_LIST_BYTES) new Uint8Array(arena.buffer, start).set(r.input.subarray(pos, pos + size));
  else for (let i = 0; i < count; i++) arena.words[start / 4 + i] = wordAt(r.input, pos + 4 * i);
  return new Float32Array(arena.buffer, start, count);
}

export function readFloats(r: Reader): Float32Array {
  const count = countFixed(r, 4);
  const pos = r.take(4 * count);
  return (isCheapAlone(4 * count) && floatsAlone(r.input, pos, count)) || floatsInArena(r, pos, count);
}

function hasNaN(list: Float32Array): boolean {
  for (let i = 0; i < list.length; i++) if (Number.isNaN(list[i])) return true;
  return false;
}

/** Asking a short list for its buffer makes V8 give it one, which takes 500 ns. So those go value by value. */
export function writeFloats(w: Writer, number: number, list: Float32Array): void {
  const size = 4 * list.length;
  if (size > SHORT_LIST_BYTES || hasNaN(list)) {
    writeFixedRun(w, number, list);
    return;
  }
  w.reserve(size);
  w.tag(number, LEN);
  w.bytes[w.length++] = size;
  for (let i = 0; i < list.length; i++) w.data.setFloat32(w.length + 4 * i, list[i], true);
  w.length += size;
}
