import { parseOptions } from "../../options/options.ts";
import { numericTensor } from "../../tensor/content.ts";
import { type DType, findDType, type OwnedTensor } from "../../tensor/dtypes.ts";
import { mismatch, show } from "../../wire/errors.ts";
import { FileError, notFound, placed } from "../file-error.ts";
import { type Finder, finding } from "../find/finder.ts";
import { findWeightFiles, type WeightFiles } from "../find/safetensors.ts";
import { seekable } from "../io/byte-queue.ts";
import { mapLimited } from "../io/concurrency.ts";
import { type AnyDirectory, isDirectory } from "../io/directory.ts";
import { baseName } from "../io/paths.ts";
import { type ByteRange, bytesIn, rangeChunks, readRun } from "../io/ranges.ts";
import { laterSettings, type RandomAccessFile, READ_OPTIONS, type ReadOptions, type Source } from "../io/source.ts";
import { aboutTensor, type TensorEntry, type TensorSet } from "../tensors.ts";
import { type HeaderEntry, readHeader, type SafetensorsHeader } from "./header.ts";

/** Open safetensors, of one file or of several. The tensors are read when they are asked for. */
export interface Safetensors {
  /** The tensors, by name. A dtype that tfwire lacks shows as `unknown(F6_E2M3)`, and cannot be read. */
  readonly entries: ReadonlyMap<string, { dtype: DType; shape: number[] }>;
  /** The texts that the writer added. */
  readonly metadata: Readonly<Record<string, string>>;
  /** Reads one tensor's bytes and no others. The format has no checksums. */
  read(name: string, options?: ReadOptions): Promise<OwnedTensor>;
  /** @internal */
  readonly tensors: TensorSet;
}

/** A file whose header has been read. */
export interface SafetensorsPart extends SafetensorsHeader {
  file: RandomAccessFile;
}

export async function readPart(file: RandomAccessFile, settings: ReadOptions): Promise<SafetensorsPart> {
  return { file, ...(await readHeader(file, settings)) };
}

/** The tensors of all these files, as one set. */
export function safetensorsOf(parts: readonly SafetensorsPart[], opening: ReadOptions): Safetensors {
  const ranges = new Map<string, HeaderEntry & ByteRange>();
  for (const { file, entries } of parts) {
    for (const [name, entry] of entries) {
      const other = ranges.get(name)?.file.name;
      if (other !== undefined) {
        throw aboutTensor(
          name,
          new FileError("AMBIGUOUS", `expected it in one file, found it in ${baseName(other)} too`, {
            file: file.name,
          }),
        );
      }
      ranges.set(name, { ...entry, file });
    }
  }

  async function read(name: string, options?: ReadOptions): Promise<OwnedTensor> {
    const reading = laterSettings(opening, options);
    const range = ranges.get(name);
    if (!range) {
      throw new FileError("NOT_FOUND", mismatch("the name of a tensor", name), {
        file: parts.length > 1 ? undefined : parts[0]?.file.name,
      });
    }
    try {
      const info = findDType(range.dtype);
      if (!info) throw new FileError("UNSUPPORTED", mismatch("a dtype that tfwire has", range.dtype));
      const [bytes] = await readRun([range], reading);
      return numericTensor(info, [...range.shape], bytes, true);
    } catch (error) {
      throw aboutTensor(name, placed(error, { file: range.file.name, offset: range.offset }));
    }
  }

  function entryOf(name: string, range: HeaderEntry & ByteRange): TensorEntry {
    const stored = { size: range.length, chunks: () => bytesIn(rangeChunks([range], opening)) };
    return { dtype: range.dtype, shape: range.shape, read: () => read(name), stored };
  }

  return {
    entries: new Map(Array.from(ranges, ([name, { dtype, shape }]) => [name, { dtype, shape: [...shape] }])),
    metadata: Object.fromEntries(parts.flatMap(({ metadata }) => Object.entries(metadata))),
    read,
    tensors: new Map(Array.from(ranges, ([name, range]) => [name, entryOf(name, range)])),
  };
}

/** The fault of a file that lacks a tensor which the index says that it has, if it does. */
export function lostTensor({ file, entries }: SafetensorsPart, listed: readonly string[]): FileError | undefined {
  const name = listed.find((each) => !entries.has(each));
  if (name === undefined) return undefined;
  return new FileError("NOT_FOUND", `expected the tensor ${show(name)} that the index lists, found none`, {
    file: file.name,
  });
}

/** Opens all files of one set of weights. */
export async function openWeightFiles(finder: Finder, { files, lost }: WeightFiles): Promise<SafetensorsPart[]> {
  if (lost.length > 0) throw lost[0];
  return mapLimited([...files], async ([path, listed]) => {
    const file = await finder.open(path);
    if (!file) throw notFound(path);
    const part = await readPart(file, finder.settings);
    const fault = lostTensor(part, listed);
    if (fault) throw fault;
    return part;
  });
}

/**
 * Opens safetensors by their headers alone. Pass one file, or the directory of a model in several files. A source that
 * is a stream is read into memory first.
 */
export async function openSafetensors(input: Source | AnyDirectory, options?: ReadOptions): Promise<Safetensors> {
  const settings = parseOptions(options, READ_OPTIONS);
  const parts = isDirectory(input)
    ? await finding(input, settings, async (finder) => openWeightFiles(finder, await findWeightFiles(finder, "")))
    : [await readPart(await seekable(input, settings), settings)];
  return safetensorsOf(parts, settings);
}
