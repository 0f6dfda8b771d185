import { type MemmappedPackage, openMemmapped } from "../../files/index.ts";
import { getUint64 } from "../../files/io/little-endian.ts";
import { type RandomAccessFile, readRange, readUpTo } from "../../files/io/source.ts";
import { GRAPH_REGION, IMMUTABLE_CONST, REGION_PREFIX } from "../../files/memmapped/names.ts";
import { storedDType } from "../../tensor/content.ts";
import { shapeOf } from "../../tensor/shape.ts";
import { member } from "../../wire/lists.ts";
import type { Context } from "../context.ts";
import type { Findings } from "../findings.ts";
import type { Format, NamedTensors } from "../format.ts";
import { type GraphFacts, graphSection } from "../messages/graph.ts";
import { sizeCell } from "../report/cells.ts";
import type { Summary } from "../report/summary.ts";
import type { Heading } from "../report/types.ts";
import { pathWord, shellWord } from "../report/wording.ts";
import { listConstants } from "../weights/constants.ts";
import type { ListedTensor } from "../weights/listed.ts";

export interface MemmappedReport extends Heading<"memmapped"> {
  size?: number;
  regionCount?: number;
  regions?: { name: string; offset: number; size: number }[];
  graphs?: GraphFacts[];
}

/** Its last eight bytes point at a list of region names. */
async function isMemmapped(file: RandomAccessFile, { limits }: Context): Promise<boolean> {
  const start = file.size > 8 ? getUint64(await readRange(file, file.size - 8, 8, limits), 0) : file.size;
  return start < file.size && new TextDecoder().decode(await readUpTo(file, start, 64, limits)).includes(REGION_PREFIX);
}

function sampleRegion(names: readonly string[]): string | undefined {
  const name = names.find((each) => each !== GRAPH_REGION);
  return name && shellWord(name.replace(REGION_PREFIX, ""));
}

async function summarise(file: RandomAccessFile, path: string, { limits }: Context): Promise<Summary> {
  const { names, regions, graph } = await openMemmapped(file, limits);
  const rows = Array.from(regions, ([name, { offset, length }]) => ({ name, offset, size: sizeCell(length) }));
  const sample = sampleRegion(names);
  return {
    facts: { size: sizeCell(file.size), regionCount: rows.length },
    tables: [{ name: "regions", rows }],
    graphs: regions.has(GRAPH_REGION) ? [graphSection(await graph())] : [],
    next: sample ? [`cat ${pathWord(path)} ${sample}`] : [],
  };
}

async function verify(file: RandomAccessFile, findings: Findings, { limits }: Context): Promise<void> {
  const { regions, graph, tensor } = await openMemmapped(file, limits);
  const nodes = regions.has(GRAPH_REGION) ? (await graph()).node : [];
  for (const { name, op } of nodes) if (op === IMMUTABLE_CONST) await tensor(name);
  findings.parsed("region", regions.size);
}

/** The constants that stayed in the graph, and those that were moved to regions. */
async function listTensors({ graph, tensor }: MemmappedPackage, context: Context): Promise<Map<string, ListedTensor>> {
  const graphDef = await graph();
  const listed = listConstants(graphDef, context);
  for (const node of graphDef.node.filter(({ op }) => op === IMMUTABLE_CONST)) {
    const { dtype } = storedDType(member(node.attr.get("dtype")?.value, "type") ?? 0);
    const shape = shapeOf(member(node.attr.get("shape")?.value, "shape"));
    listed.set(node.name, { dtype, shape, read: () => tensor(node.name) });
  }
  return listed;
}

async function namedTensors(file: RandomAccessFile, context: Context): Promise<NamedTensors> {
  const opened = await openMemmapped(file, context.limits);
  return { sample: sampleRegion(opened.names), read: opened.tensor, list: () => listTensors(opened, context) };
}

export const memmapped: Format<MemmappedReport> = {
  async byMark({ place, input }, context) {
    const file = await input.file();
    if (!(await isMemmapped(file, context))) return undefined;
    return {
      kind: "memmapped",
      place,
      title: "a memmapped package",
      summarise: () => summarise(file, place.path, context),
      verify: (findings) => verify(file, findings, context),
      tensors: () => namedTensors(file, context),
    };
  },
};
