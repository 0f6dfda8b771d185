// A safetensors file is the size of its header as a u64, the header in JSON, and the tensors' bytes without gaps.

import type { DType } from "../../tensor/dtypes.ts";
import { elementCount, isShape } from "../../tensor/shape.ts";
import { decodeUtf8 } from "../../wire/bytes.ts";
import { mismatch, show } from "../../wire/errors.ts";
import { isPlainObject } from "../../wire/kinds.ts";
import { checkSize, FileError, inFile } from "../file-error.ts";
import { getUint64 } from "../io/buffers.ts";
import { type RandomAccessFile, type ReadOptions, readRange, readUpTo } from "../io/source.ts";
import { lookAlike } from "../look-alikes.ts";
import { sizeOf } from "../tensors.ts";

/** The bytes before the header. */
export const SIZE_BYTES = 8;
/** The format's own limit. */
export const MAX_HEADER_BYTES = 100_000_000;
/** The one key of the header that names no tensor. */
export const METADATA_KEY = "__metadata__";

/** The format's name for each dtype that it shares with TensorFlow. */
const STORED_NAMES: Readonly<Partial<Record<DType, string>>> = {
  bool: "BOOL",
  uint8: "U8",
  uint16: "U16",
  uint32: "U32",
  uint64: "U64",
  int8: "I8",
  int16: "I16",
  int32: "I32",
  int64: "I64",
  float8_e5m2: "F8_E5M2",
  float8_e4m3fn: "F8_E4M3",
  float8_e4m3fnuz: "F8_E4M3FNUZ",
  float8_e5m2fnuz: "F8_E5M2FNUZ",
  float16: "F16",
  bfloat16: "BF16",
  float32: "F32",
  float64: "F64",
  complex64: "C64",
};

/** The bits of each value, for the format's dtypes that TensorFlow lacks. Their bytes are passed on as they are. */
const OTHER_BITS: Readonly<Record<string, number>> = { F4: 4, F6_E2M3: 6, F6_E3M2: 6, F8_E8M0: 8 };

/** The format's name for a dtype, also for one that came from such a file and that tfwire lacks. */
export function storedName(dtype: DType): string | undefined {
  return STORED_NAMES[dtype] ?? /^unknown\((\D.*)\)$/s.exec(dtype)?.[1];
}

/** Whether the size of a tensor of this dtype is known, and so has been checked. */
export function isKnownDType(dtype: DType): boolean {
  return dtype in STORED_NAMES || Object.hasOwn(OTHER_BITS, storedName(dtype) ?? "");
}

/** A tensor, and where in the file its bytes are. */
export interface HeaderEntry {
  dtype: DType;
  shape: number[];
  offset: number;
  length: number;
}

/** What a file says of itself. */
export interface SafetensorsHeader {
  entries: Map<string, HeaderEntry>;
  metadata: Record<string, string>;
}

/** Enough to tell the format, or what is there in its place. */
const SAFETENSORS_HEAD_BYTES = 32;

function badHeader(reason: string): FileError {
  return new FileError("BAD_FORMAT", reason);
}

/** Whether a file's first bytes are a size that the format allows, and the start of a JSON object. */
export function startsLikeSafetensors(head: Uint8Array): boolean {
  const size = head.length > SIZE_BYTES ? getUint64(head, 0) : 0;
  const text = String.fromCharCode(...head.subarray(SIZE_BYTES, SAFETENSORS_HEAD_BYTES));
  return size >= 2 && size <= MAX_HEADER_BYTES && /^[ \t\r\n]*\{[ \t\r\n]*(["}]|$)/.test(text);
}

function parse(bytes: Uint8Array): Record<string, unknown> {
  const text = decodeUtf8(bytes);
  if (text === undefined) throw badHeader("expected a header in UTF-8, found other bytes");
  try {
    return JSON.parse(text);
  } catch (error) {
    throw new FileError("BAD_FORMAT", "expected a header in JSON, found other text", {}, error);
  }
}

function metadataOf(json: unknown): SafetensorsHeader["metadata"] {
  if (isPlainObject(json) && Object.values(json).every((value) => typeof value === "string")) {
    return json as SafetensorsHeader["metadata"];
  }
  throw badHeader(mismatch(`only strings in ${METADATA_KEY}`, json));
}

function entryOf(name: string, json: unknown, start: number): HeaderEntry {
  function refuse(expected: string, found: unknown): never {
    throw badHeader(`tensor ${show(name)}: ${mismatch(expected, found)}`);
  }
  const { dtype: stored, shape, data_offsets: offsets } = Object(json) as Record<string, unknown>;
  if (typeof stored !== "string") refuse("a dtype", stored);
  if (!isShape(shape)) refuse("a shape", shape);
  if (!isShape(offsets) || offsets.length !== 2 || offsets[1] < offsets[0]) refuse("a start and an end", offsets);
  const known = Object.entries(STORED_NAMES).find(([, each]) => each === stored)?.[0];
  const dtype = (known ?? `unknown(${stored})`) as DType;
  const length = offsets[1] - offsets[0];
  const expected = Object.hasOwn(OTHER_BITS, stored)
    ? (OTHER_BITS[stored] * elementCount(shape)) / 8
    : (sizeOf({ dtype, shape }) ?? length);
  if (length !== expected) refuse(`${expected} bytes for ${dtype} [${shape}]`, length);
  return { dtype, shape, offset: start + offsets[0], length };
}

/** The format forbids gaps, overlaps and trailing bytes. This also shows a file that was cut short. */
function checkCoverage(entries: SafetensorsHeader["entries"], start: number, size: number): void {
  let end = start;
  for (const [name, { offset, length }] of [...entries].sort(
    ([, a], [, b]) => a.offset - b.offset || a.length - b.length,
  )) {
    if (offset !== end) throw badHeader(`tensor ${show(name)}: expected it at byte ${end}, found it at ${offset}`);
    end += length;
  }
  if (end === size) return;
  throw new FileError(end > size ? "TRUNCATED" : "BAD_FORMAT", `expected a file of ${end} bytes, found ${size}`);
}

/** Reads a header, and checks it against the file's size. */
export async function readHeader(file: RandomAccessFile, options: ReadOptions): Promise<SafetensorsHeader> {
  const place = { file: file.name };
  const head = await readUpTo(file, 0, SAFETENSORS_HEAD_BYTES, options);
  if (!startsLikeSafetensors(head)) {
    const found = head.length === 0 ? "an empty file" : (lookAlike(head) ?? "other bytes");
    throw new FileError("BAD_FORMAT", `expected a safetensors file, found ${found}`, place);
  }
  const size = getUint64(head, 0);
  checkSize("a header", size, options, place);
  const bytes = await readRange(file, SIZE_BYTES, size, options);
  return inFile(place, () => {
    const json = parse(bytes);
    const start = SIZE_BYTES + size;
    const names = Object.keys(json).filter((name) => name !== METADATA_KEY);
    const entries = new Map(names.map((name) => [name, entryOf(name, json[name], start)]));
    checkCoverage(entries, start, file.size);
    return { entries, metadata: metadataOf(json[METADATA_KEY] ?? {}) };
  });
}
