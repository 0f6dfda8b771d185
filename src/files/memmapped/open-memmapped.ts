import { MemmappedFileSystemDirectory } from "../../messages/files/memmapped-file-system.ts";
import { GraphDef } from "../../messages/graph/graph.ts";
import type { NodeDef } from "../../messages/graph/node-def.ts";
import { badTensor, numericTensor, storedDType } from "../../tensor/content.ts";
import type { Tensor } from "../../tensor/dtypes.ts";
import { elementCount, shapeOf } from "../../tensor/shape.ts";
import { mismatch, show } from "../../wire/errors.ts";
import { member } from "../../wire/lists.ts";
import { decodeUtf8 } from "../../wire/utf8.ts";
import { FileError, inFile } from "../file-error.ts";
import type { AbortOptions } from "../io/abort.ts";
import { seekable } from "../io/byte-queue.ts";
import { getUint64 } from "../io/little-endian.ts";
import { type RandomAccessFile, readRange, type Source } from "../io/source.ts";
import { GRAPH_REGION, IMMUTABLE_CONST, regionName } from "./names.ts";

/** Names may be given with or without `memmapped_package://`. */
export interface MemmappedPackage {
  /** The full names of the regions, in the file's order. */
  readonly names: readonly string[];
  /** Where each region lies, by its full name. */
  readonly regions: ReadonlyMap<string, { offset: number; length: number }>;
  /** Reads one region and nothing else. If the package was opened from bytes, this is a view of them. */
  region(name: string, options?: AbortOptions): Promise<Uint8Array>;
  graph(options?: AbortOptions): Promise<GraphDef>;
  /** A region as a tensor, by its own name or its `ImmutableConst` node's. The graph gives the dtype and the shape. */
  tensor(name: string, options?: AbortOptions): Promise<Tensor>;
}

const FOOTER_BYTES = 8;

async function readDirectory(
  file: RandomAccessFile,
  options: AbortOptions,
): Promise<{ regions: MemmappedPackage["regions"]; isPadded: boolean }> {
  function refuse(expected: string, found: string): never {
    throw new FileError("BAD_FORMAT", `expected a memmapped package with ${expected}, found ${found}`, {
      file: file.name,
    });
  }
  const end = file.size - FOOTER_BYTES;
  if (end <= 0) refuse("more than 8 bytes", `${file.size}`);
  const start = getUint64(await readRange(file, end, FOOTER_BYTES, options), 0);
  if (start > end) refuse("the offset of its directory at the end", `${start} in a file of ${file.size} bytes`);
  const bytes = await readRange(file, start, end - start, options);
  const { element: elements } = inFile({ file: file.name, offset: start }, () =>
    MemmappedFileSystemDirectory.decode(bytes),
  );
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

function regionOf(node: NodeDef): string | undefined {
  const name = member(node.attr.get("memory_region_name")?.value, "s");
  return name && decodeUtf8(name);
}

/** Opens a memmapped package by its directory alone. A source that is a stream is read into memory first. */
export async function openMemmapped(source: Source, opening: AbortOptions = {}): Promise<MemmappedPackage> {
  const file = await seekable(source, opening);
  const { regions, isPadded } = await readDirectory(file, opening);
  let constants: Map<string | undefined, NodeDef> | undefined;

  async function region(name: string, options = opening): Promise<Uint8Array> {
    const place = regions.get(name) ?? regions.get(regionName(name));
    if (!place) throw new FileError("NOT_FOUND", mismatch("the name of a region", name), { file: file.name });
    return readRange(file, place.offset, place.length, options);
  }

  async function graph(options = opening): Promise<GraphDef> {
    const bytes = await region(GRAPH_REGION, options);
    return inFile({ file: file.name, offset: regions.get(GRAPH_REGION)?.offset }, () => GraphDef.decode(bytes));
  }

  async function tensor(name: string, options = opening): Promise<Tensor> {
    if (!constants) {
      const nodes = (await graph(options)).node.filter(({ op }) => op === IMMUTABLE_CONST);
      constants = new Map(nodes.flatMap((node) => [node.name, regionOf(node)].map((key) => [key, node] as const)));
    }
    const node = constants.get(name) ?? constants.get(regionName(name));
    if (!node)
      throw new FileError("NOT_FOUND", mismatch(`the name of an ${IMMUTABLE_CONST} or its region`, name), {
        file: file.name,
      });
    const bytes = await region(regionOf(node) ?? "", options);
    return inFile({ file: file.name }, () => {
      const info = storedDType(member(node.attr.get("dtype")?.value, "type") ?? 0);
      const shape = shapeOf(member(node.attr.get("shape")?.value, "shape"));
      if (!info.Data) throw badTensor(`expected a dtype of fixed width, found ${info.dtype}`);
      const size = elementCount(shape) * info.lanes * info.Data.BYTES_PER_ELEMENT;
      return numericTensor(info, shape, isPadded ? bytes.subarray(0, size) : bytes, true);
    });
  }

  return { names: [...regions.keys()], regions, region, graph, tensor };
}
