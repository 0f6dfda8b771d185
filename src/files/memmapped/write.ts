import { constantReader } from "../../graph/constants.ts";
import {
  MemmappedFileSystemDirectory,
  type MemmappedFileSystemDirectoryElement,
} from "../../messages/files/memmapped-file-system.ts";
import type { AttrValue } from "../../messages/graph/attr-value.ts";
import { GraphDef } from "../../messages/graph/graph.ts";
import type { NodeDef } from "../../messages/graph/node-def.ts";
import type { TensorProto } from "../../messages/tensor/tensor.ts";
import { SIZE_OPTIONS, type SizeOptions } from "../../options/limits.ts";
import { integer, parseOptions } from "../../options/options.ts";
import { checkTensor } from "../../tensor/content.ts";
import { findDType, type NumericData, type Tensor, type TensorInput } from "../../tensor/dtypes.ts";
import { elementCount, shapeOf, shapeToProto } from "../../tensor/shape.ts";
import { bytesOf, concatBytes, encodeUtf8 } from "../../wire/bytes.ts";
import { EncodeError, refuseValue, show } from "../../wire/errors.ts";
import { member } from "../../wire/fields.ts";
import { isBytes } from "../../wire/kinds.ts";
import type { OwnedBytes } from "../../wire/types.ts";
import { entriesOf, entryFor, isLazy, type Named } from "../collections.ts";
import { uint64Bytes } from "../io/buffers.ts";
import { GRAPH_REGION, IMMUTABLE_CONST, REGION_PREFIX, regionName, regionOf } from "./open.ts";

/** The options of `toMemmapped`. */
export interface ToMemmappedOptions extends SizeOptions {
  /** Constants of fewer bytes stay in the graph. Default 10,000. */
  minBytes?: number;
}

/** TensorFlow's kernels need a tensor to start at a multiple of this. */
const ALIGNMENT = 64;

function regionBytes(content: TensorInput | GraphDef | Uint8Array, path: string): Uint8Array {
  if (isBytes(content)) return content;
  if (Object.hasOwn(Object(content), "node")) return GraphDef.encode(content as GraphDef);
  const { dtype, Data } = checkTensor(content as TensorInput, path);
  if (!Data) throw new EncodeError("BAD_VALUE", `expected a dtype of fixed width, found ${dtype}`, path);
  return bytesOf((content as Tensor).data as NumericData);
}

function packageParts(regions: Named<TensorInput | GraphDef | Uint8Array>): Uint8Array[] {
  const parts: Uint8Array[] = [];
  const elements = new Map<string, MemmappedFileSystemDirectoryElement>();
  let size = 0;
  for (const [given, content] of entriesOf(regions, "regions")) {
    const name = regionName(given);
    const path = `regions[${show(given)}]`;
    if (!/^[\w.]+$/.test(name.slice(REGION_PREFIX.length)) || elements.has(name)) {
      throw new EncodeError("BAD_VALUE", 'expected a new name of letters, digits, "_" and ".", found another', path);
    }
    const bytes = regionBytes(content, path);
    if (bytes.length === 0) throw new EncodeError("BAD_VALUE", "expected some bytes, found none", path);
    const offset = Math.ceil(size / ALIGNMENT) * ALIGNMENT;
    parts.push(new Uint8Array(offset - size), isLazy(regions) ? bytesOf(bytes).slice() : bytes);
    elements.set(name, { offset: BigInt(offset), name, length: BigInt(bytes.length) });
    size = offset + bytes.length;
  }
  if (elements.size === 0) throw new EncodeError("BAD_VALUE", "expected at least one region, found none", "regions");
  const directory = MemmappedFileSystemDirectory.encode({ element: [...elements.values()] });
  return [...parts, directory, uint64Bytes(size)];
}

/** Lays out a memmapped package. By convention the graph's region is named `"."`. Throws `EncodeError`. */
export function writeMemmapped(regions: Named<TensorInput | GraphDef | Uint8Array>): OwnedBytes {
  return concatBytes(packageParts(regions));
}

function immutableConst(node: NodeDef, proto: TensorProto, region: string): NodeDef {
  const attr = new Map<string, AttrValue>(node.attr);
  attr.delete("value");
  attr.set("dtype", { value: { case: "type", value: proto.dtype } });
  attr.set("shape", { value: { case: "shape", value: shapeToProto(shapeOf(proto.tensorShape)) } });
  attr.set("memory_region_name", { value: { case: "s", value: encodeUtf8(region) } });
  return { ...node, op: IMMUTABLE_CONST, attr };
}

/** These ops never give an input's memory to their output. */
const ONLY_READS = /^(MatMul|BatchMatMul|Conv[23]D|DepthwiseConv|Gather)/;

/** Other ops may write over an input that nothing else uses, and TensorFlow crashes if that is mapped. They get a copy. */
function withCopies(nodes: readonly NodeDef[]): NodeDef[] {
  const mapped = new Map(nodes.filter(({ op }) => op === IMMUTABLE_CONST).map((node) => [node.name, node]));
  const names = new Set(nodes.map(({ name }) => name));
  const copies = new Map<NodeDef, NodeDef>();
  function copyOf(source: NodeDef): NodeDef {
    let name = `${source.name}/copy`;
    while (names.has(name)) name += "_";
    const attr = new Map([["T", source.attr.get("dtype") as AttrValue]]);
    return { ...source, name, op: "DeepCopy", input: [source.name], attr };
  }
  function copied(input: string): string {
    const source = mapped.get(input);
    return source ? entryFor(copies, source, () => copyOf(source)).name : input;
  }
  const onlyReads = ({ op, input }: NodeDef): boolean => ONLY_READS.test(op) || (op === "Einsum" && input.length > 1);
  const readers = nodes.map((node) => (onlyReads(node) ? node : { ...node, input: node.input.map(copied) }));
  return [...readers, ...copies.values()];
}

/** The package of what `freezeModel` gave, in parts that view the graph's constants. */
export function frozenPackage(graph: GraphDef, options: SizeOptions): Uint8Array[] {
  return mappedParts(graph, options, withCopies);
}

function mappedParts(
  graph: GraphDef,
  options: ToMemmappedOptions,
  finish: (nodes: NodeDef[]) => NodeDef[],
): Uint8Array[] {
  if (!Array.isArray(graph?.node)) refuseValue("graph", "a GraphDef, such as GraphDef.decode(bytes)", graph);
  const { minBytes = 10_000, ...limits } = parseOptions(options, SIZE_OPTIONS, { minBytes: integer(0) });
  const regions = new Map<string, Tensor | GraphDef>();
  const read = constantReader(limits);

  function convert(node: NodeDef, index: number): NodeDef {
    const path = `GraphDef.node[${index}]`;
    if (node.op === IMMUTABLE_CONST && regionOf(node)?.startsWith(REGION_PREFIX)) {
      throw new EncodeError("BAD_VALUE", "expected a frozen graph, found one that reads another package", path);
    }
    const proto = node.op === "Const" ? member(node.attr.get("value")?.value, "tensor") : undefined;
    const info = proto && findDType(proto.dtype);
    if (!proto || !info?.Data) return node;
    const length = elementCount(shapeOf(proto.tensorShape)) * info.lanes;
    const size = length * info.Data.BYTES_PER_ELEMENT;
    if (size < minBytes || size === 0) return node;
    let name = regionName(node.name.replace(/[^\w.]/g, "_"));
    while (regions.has(name) || name === GRAPH_REGION) name += `_${index}`;
    regions.set(name, read(proto, path));
    return immutableConst(node, proto, name);
  }

  const node = finish(graph.node.map(convert));
  // Last, as old readers take a region to run to the next and would parse the padding.
  return packageParts(regions.set(GRAPH_REGION, { ...graph, node }));
}

/** Makes a package of a frozen graph, with its large constants in `ImmutableConst` regions. The graph is unchanged. */
export function toMemmapped(graph: GraphDef, options: ToMemmappedOptions = {}): OwnedBytes {
  return concatBytes(mappedParts(graph, options, (nodes) => nodes));
}
