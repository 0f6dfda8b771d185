import { numericTensor } from "../../tensor/content.ts";
import { type DType, findDType, type OwnedTensor } from "../../tensor/dtypes.ts";
import { mismatch } from "../../wire/errors.ts";
import { aboutTensor } from "../checkpoint/about-tensor.ts";
import { readRun } from "../checkpoint/ranges.ts";
import { FileError, placed } from "../file-error.ts";
import { seekable } from "../io/byte-queue.ts";
import { laterOptions } from "../io/later-options.ts";
import { checkReadOptions, type RandomAccessFile, type ReadOptions, type Source } from "../io/source.ts";
import { type Header, readHeader } from "./header.ts";

/** An open safetensors file. Its tensors are read when they are asked for. */
export interface Safetensors {
  /** The tensors, by name. A dtype that tfwire lacks shows as `unknown(F6_E2M3)`, and cannot be read. */
  readonly entries: ReadonlyMap<string, { dtype: DType; shape: number[] }>;
  /** The texts that the file's writer added. */
  readonly metadata: Readonly<Record<string, string>>;
  /** Reads one tensor's bytes and no others. The format has no checksums. */
  read(name: string, options?: ReadOptions): Promise<OwnedTensor>;
}

/** The public face of a file whose header has been read. */
export function safetensorsOf(
  file: RandomAccessFile,
  { entries, metadata }: Header,
  opening: ReadOptions,
): Safetensors {
  async function read(name: string, options?: ReadOptions): Promise<OwnedTensor> {
    const reading = laterOptions(opening, options);
    const entry = entries.get(name);
    if (!entry) throw new FileError("NOT_FOUND", mismatch("the name of a tensor", name), { file: file.name });
    try {
      const info = findDType(entry.dtype);
      if (!info) throw new FileError("UNSUPPORTED", mismatch("a dtype that tfwire has", entry.dtype));
      const [bytes] = await readRun([{ ...entry, file }], reading);
      return numericTensor(info, [...entry.shape], bytes, true);
    } catch (error) {
      throw aboutTensor(name, placed(error, { file: file.name, offset: entry.offset }));
    }
  }
  const listed = new Map(Array.from(entries, ([name, { dtype, shape }]) => [name, { dtype, shape: [...shape] }]));
  return { entries: listed, metadata, read };
}

/** Opens a safetensors file by its header alone. A source that is a stream is read into memory first. */
export async function openSafetensors(source: Source, options: ReadOptions = {}): Promise<Safetensors> {
  checkReadOptions(options);
  const file = await seekable(source, options);
  return safetensorsOf(file, await readHeader(file, options), options);
}
