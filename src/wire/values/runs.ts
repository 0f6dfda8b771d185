import { bytesOf } from "../bytes.ts";
import { type Reader, readVarint, take, viewOf } from "../reader.ts";
import { cellWords } from "../scratch.ts";
import type { NumberList, NumberListClass, Scalar } from "../types.ts";
import { putVarint, reserve, type Writer, writeRaw } from "../writer.ts";
import { INT64 } from "./varints.ts";

function allocate(r: Reader, List: NumberListClass, count: number): NumberList {
  const size = 8 * count;
  if (size <= 64 && !("Deno" in globalThis)) return new List(count);
  if (size >= r.arenaFree)
    r.arena = new ArrayBuffer((r.arenaFree = size + (size > 8192 ? 0 : Math.min(8 * (r.input.length - r.end), 8192))));
  return new List(r.arena as ArrayBuffer, (r.arenaFree -= size), count);
}

export function readVarints(r: Reader, type: Scalar<unknown>, List: NumberListClass): NumberList {
  const { input, end } = r;
  let { pos } = r;
  let count = end - pos;
  for (let at = pos; at < end; at++) count -= input[at] >> 7;
  const list = allocate(r, List, count);
  if (count < 9 || type !== INT64) {
    for (let i = 0; r.pos < end; i++) list[i] = type.read(r) as never;
    return list;
  }
  const words = new Int32Array(r.arena as ArrayBuffer, r.arenaFree, 2 * count);
  for (let at = 0; pos < end; at += 2) {
    let low = input[pos++];
    if (low > 127) {
      if (pos < end && input[pos] < 128) low += (input[pos++] - 1) << 7;
      else {
        r.pos = pos - 1;
        low = readVarint(r);
        words[at + 1] = cellWords[1];
        pos = r.pos;
      }
    }
    words[at] = low;
  }
  r.pos = end;
  return list;
}

export function readFixed(r: Reader, type: Scalar<unknown>, List: NumberListClass): NumberList {
  const { pos, end } = r;
  const width = List.BYTES_PER_ELEMENT;
  const size = end - pos;
  if (size <= 32) {
    const list = allocate(r, List, (size / width) | 0);
    for (let i = 0; r.pos < end; i++) list[i] = type.read(r) as never;
    if (!list.includes(Number.NaN as never)) return list;
    r.pos = pos;
  }
  return new List(new Uint8Array(viewOf(r, take(r, size + (-size & (width - 1))), size)).buffer);
}

export function writeFixed(w: Writer, list: NumberList): boolean {
  if (list.length < 9 && !list.includes(Number.NaN as never)) return false;
  writeRaw(w, bytesOf(list));
  return true;
}

export function writeInt64s(w: Writer, list: NumberList): boolean {
  if (list.length < 9) return false;
  const words = new Int32Array(list.buffer, list.byteOffset, 2 * list.length);
  for (let at = 0; at < words.length; at += 2) {
    reserve(w, 0);
    w.length = putVarint(w.bytes, w.length, words[at], words[at + 1]);
  }
  return true;
}
