import { bytesOf } from "../bytes.ts";
import { ALWAYS } from "../constants.ts";
import type { Reader } from "../reader.ts";
import { cellFloat, cellWords } from "../scratch.ts";
import type { NumberList, NumberListClass, Scalar } from "../types.ts";
import { putVarint, type Writer } from "../writer.ts";
import { FLOAT, readCell } from "./fixed.ts";
import { INT64 } from "./varints.ts";

const scratch = /* @__PURE__ */ new ArrayBuffer(8192);
const scratchWords = /* @__PURE__ */ new Int32Array(scratch);
const scratchInt64s = /* @__PURE__ */ new BigInt64Array(scratch);

export function readVarints(r: Reader, type: Scalar<unknown>, List: NumberListClass): NumberList {
  const list = new List(r.end - r.pos);
  let count = 0;
  while (r.pos < r.end) list[count++] = type.read(r) as never;
  return list.slice(0, count);
}

export function readInt64s(r: Reader): NumberList {
  const { input, end } = r;
  const words = end - r.pos > 1024 ? new Int32Array(2 * (end - r.pos)) : scratchWords;
  let at = 0;
  while (r.pos < end) {
    let { pos } = r;
    for (; pos + 1 < end; at += 2) {
      let low = input[pos];
      if (low > 127) {
        if (input[pos + 1] > 127) break;
        low += (input[++pos] - 1) << 7;
      }
      pos++;
      words[at] = low;
      words[at + 1] = 0;
    }
    r.pos = pos;
    if (pos === end) break;
    words[at++] = r.varint();
    words[at++] = cellWords[1];
  }
  if (at > 16) {
    if (4 * at > r.arenaFree)
      r.arena = new ArrayBuffer((r.arenaFree = 4 * at + Math.min(8 * (input.length - end), 8192)));
    const list = new BigInt64Array(r.arena as ArrayBuffer, (r.arenaFree -= 4 * at), at / 2);
    list.set(new BigInt64Array(words.buffer, 0, at / 2));
    return list;
  }
  const list = new BigInt64Array(at / 2);
  for (let i = 0; i < list.length; i++) list[i] = scratchInt64s[i];
  return list;
}

export function readFixed(r: Reader, _: Scalar<unknown>, List: NumberListClass): NumberList {
  const size = r.end - r.pos;
  // A cut value fails here.
  return new List(new Uint8Array(r.view(size + (-size & (List.BYTES_PER_ELEMENT - 1)))).buffer);
}

export function readFloats(r: Reader, type: Scalar<unknown>, List: NumberListClass): NumberList {
  const { pos, end } = r;
  if (end - pos <= 64) {
    const list = new Float32Array((end - pos) >> 2);
    let sum = 0;
    for (let i = 0; r.pos < end; i++) {
      readCell(r, 4);
      sum += list[i] = cellFloat[0];
    }
    if (!Number.isNaN(sum)) return list;
    r.pos = pos;
  }
  return readFixed(r, type, List);
}

export function writeFixed(w: Writer, list: NumberList): void {
  w.raw(bytesOf(list));
}

export function writeFloats(w: Writer, list: NumberList): void {
  if (list.length > 8 || list.some(Number.isNaN)) writeFixed(w, list);
  else for (let i = 0; i < list.length; i++) FLOAT.write(w, 0, list[i] as number, ALWAYS);
}

export function writeInt64s(w: Writer, list: NumberList): void {
  const count = list.length;
  if (count < 9) for (let i = 0; i < count; i++) INT64.write(w, 0, list[i] as bigint, ALWAYS);
  else {
    const words = new Int32Array(list.buffer, list.byteOffset, 2 * count);
    w.reserve(10 * count);
    let { bytes, length } = w;
    for (let at = 0; at < 2 * count; at += 2) length = putVarint(bytes, length, words[at], words[at + 1]);
    w.length = length;
  }
}
