import { MemmappedFileSystemDirectory } from "../../messages/files/memmapped-file-system.ts";
import { GraphDef } from "../../messages/graph/graph.ts";
import type { NodeDef } from "../../messages/graph/node-def.ts";
import { DataType } from "../../messages/tensor/types.ts";
import { parseOptions } from "../../options/options.ts";
import { badTensor, numericTensor, storedDType } from "../../tensor/content.ts";
import type { DTypeInfo, OwnedTensor } from "../../tensor/dtypes.ts";
import { elementCount, shapeOf } from "../../tensor/shape.ts";
import { decodeUtf8 } from "../../wire/bytes.ts";
import { mismatch, show } from "../../wire/errors.ts";
import { member } from "../../wire/fields.ts";
import type { OwnedBytes } from "../../wire/types.ts";
import { FileError, inFile } from "../file-error.ts";
import type { AbortOptions } from "../io/abort.ts";
import { getUint64 } from "../io/buffers.ts";
import { seekable } from "../io/byte-queue.ts";
import { shared } from "../io/concurrency.ts";
import {
  laterSettings,
  type RandomAccessFile,
  READ_OPTIONS,
  type ReadOptions,
  readRange,
  readUpTo,
  type Source,
  wrapFile,
} from "../io/source.ts";
import { lookAlike } from "../look-alikes.ts";
import { constantTensors, type TensorSet } from "../tensors.ts";

export const REGION_PREFIX = "memmapped_package://";
/** By convention, the region that holds the GraphDef. */
export const GRAPH_REGION = "memmapped_package://.";
export const IMMUTABLE_CONST = "ImmutableConst";

/** A region's name may be given with or without its prefix. */
export function regionName(name: string): string {
  return name.startsWith(REGION_PREFIX) ? name : REGION_PREFIX + name;
}

/** The region that an `ImmutableConst` node reads. */
export function regionOf(node: NodeDef): string | undefined {
  const name = member(node.attr.get("memory_region_name")?.value, "s");
  return name && decodeUtf8(name);
}

/** Names may be given with or without `memmapped_package://`. */
export interface MemmappedPackage {
  /** The full names of the regions, in the file's order. */
  readonly names: readonly string[];
  /** Where each region lies, by its full name. */
  readonly regions: ReadonlyMap<string, { offset: number; length: number }>;
  /** Reads one region and nothing else. If the package was opened from bytes, this is a view of them. */
  region(name: string, options?: AbortOptions): Promise<OwnedBytes>;
  graph(options?: ReadOptions): Promise<GraphDef>;
  /** A region as a tensor, by its own name or its `ImmutableConst` node's. The graph gives the dtype and the shape. */
  tensor(name: string, options?: ReadOptions): Promise<OwnedTensor>;
  /** @internal The constants that stayed in the graph, and those that were moved to regions. */
  tensors(): Promise<TensorSet>;
}

const FOOTER_BYTES = 8;

/** Its last eight bytes point at a list of region names. */
export async function isMemmapped(file: RandomAccessFile, limits: ReadOptions): Promise<boolean> {
  const start = file.size > 8 ? getUint64(await readRange(file, file.size - 8, 8, limits), 0) : file.size;
  return start < file.size && new TextDecoder().decode(await readUpTo(file, start, 64, limits)).includes(REGION_PREFIX);
}

async function readDirectory(
  file: RandomAccessFile,
  options: AbortOptions,
): Promise<{ regions: MemmappedPackage["regions"]; isPadded: boolean }> {
  const place = { file: file.name };
  function refuse(expected: string, found: string): never {
    throw new FileError("BAD_FORMAT", `expected a memmapped package with ${expected}, found ${found}`, place);
  }
  const end = file.size - FOOTER_BYTES;
  if (end <= 0) refuse("more than 8 bytes", `${file.size}`);
  const start = getUint64(await readRange(file, end, FOOTER_BYTES, options), 0);
  if (start > end) {
    const other = lookAlike(await readUpTo(file, 0, 32, options));
    refuse("the offset of its directory at the end", other ?? `${start} in a file of ${file.size} bytes`);
  }
  const bytes = await readRange(file, start, end - start, options);
  const elements = inFile({ ...place, offset: start }, () => MemmappedFileSystemDirectory.decode(bytes).element);
  if (elements.length === 0) refuse("regions", "none");
  // Old files have no lengths: a region runs to the next, padding included.
  const isPadded = elements.every(({ length }) => length === 0n);
  const regions = new Map<string, { offset: number; length: number }>();
  elements.forEach((element, index) => {
    const offset = Number(element.offset);
    const next = Number(elements[index + 1]?.offset ?? start);
    const length = isPadded ? next - offset : Number(element.length);
    if (next <= offset) refuse("rising offsets", `${next} after ${offset}`);
    if (offset + length > start) refuse("regions before its directory", `${show(element.name)} running into it`);
    if (regions.has(element.name)) refuse("each name once", `${show(element.name)} twice`);
    regions.set(element.name, { offset, length });
  });
  return { regions, isPadded };
}

/** The graph's `ImmutableConst` nodes, each under its own name and its region's. */
function constantsOf(graph: GraphDef): Map<string | undefined, NodeDef> {
  const constants = new Map<string | undefined, NodeDef>();
  for (const node of graph.node) {
    if (node.op === IMMUTABLE_CONST) constants.set(node.name, node).set(regionOf(node), node);
  }
  return constants;
}

function constantLayout({ attr }: NodeDef): { info: DTypeInfo; shape: number[] } {
  const info = storedDType(member(attr.get("dtype")?.value, "type") ?? DataType.DT_INVALID);
  return { info, shape: shapeOf(member(attr.get("shape")?.value, "shape")) };
}

function constantTensor(node: NodeDef, bytes: Uint8Array, isPadded: boolean): OwnedTensor {
  const { info, shape } = constantLayout(node);
  if (!info.Data) throw badTensor(`expected a dtype of fixed width, found ${info.dtype}`);
  const size = elementCount(shape) * info.lanes * info.Data.BYTES_PER_ELEMENT;
  return numericTensor(info, shape, isPadded ? bytes.subarray(0, size) : bytes, true);
}

/** Opens a memmapped package by its directory alone. A source that is a stream is read into memory first. */
export async function openMemmapped(source: Source, given?: ReadOptions): Promise<MemmappedPackage> {
  const opening = parseOptions(given, READ_OPTIONS);
  const found = await seekable(source, opening);
  // The regions are measured against the size that the file has now.
  const file = wrapFile(found, found.name);
  const place = { file: file.name };
  const { regions, isPadded } = await readDirectory(file, opening);

  async function region(name: string, options?: ReadOptions): Promise<OwnedBytes> {
    const reading = laterSettings(opening, options);
    const range = regions.get(name) ?? regions.get(regionName(String(name)));
    if (!range) throw new FileError("NOT_FOUND", mismatch("the name of a region", name), place);
    return (await readRange(file, range.offset, range.length, reading)) as OwnedBytes;
  }

  async function graph(options?: ReadOptions): Promise<GraphDef> {
    const bytes = await region(GRAPH_REGION, options);
    const { maxDepth } = laterSettings(opening, options);
    return inFile({ ...place, offset: regions.get(GRAPH_REGION)?.offset }, () => GraphDef.decode(bytes, { maxDepth }));
  }

  const sharedConstants = shared(async (maxDepth: number | undefined, options) =>
    constantsOf(await graph({ ...options, maxDepth })),
  );

  async function tensor(name: string, options?: ReadOptions): Promise<OwnedTensor> {
    const reading = laterSettings(opening, options);
    const constants = await sharedConstants(reading.maxDepth, reading);
    const node = constants.get(name) ?? constants.get(regionName(String(name)));
    if (!node) {
      throw new FileError("NOT_FOUND", mismatch(`the name of an ${IMMUTABLE_CONST} or its region`, name), place);
    }
    const bytes = await region(regionOf(node) ?? "", options);
    return inFile(place, () => constantTensor(node, bytes, isPadded));
  }

  async function tensors(): Promise<TensorSet> {
    const graphDef = await graph();
    const all = constantTensors(graphDef, opening);
    for (const node of graphDef.node.filter(({ op }) => op === IMMUTABLE_CONST)) {
      const { info, shape } = inFile(place, () => constantLayout(node));
      all.set(node.name, { dtype: info.dtype, shape, read: () => tensor(node.name) });
    }
    return all;
  }

  return { names: [...regions.keys()], regions, region, graph, tensor, tensors };
}
