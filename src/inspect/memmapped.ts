import type { RandomAccessFile } from "../files/io/source.ts";
import { GRAPH_REGION, IMMUTABLE_CONST, type MemmappedPackage, openMemmapped } from "../files/memmapped/open.ts";
import type { Context } from "./context.ts";
import type { Findings } from "./findings.ts";
import { type GraphFacts, graphFacts } from "./messages/graph.ts";
import type { Place } from "./place.ts";
import type { Heading } from "./report.ts";
import { headingOf, type Subject, withFacts } from "./subject.ts";

export interface MemmappedReport extends Heading<"memmapped"> {
  size?: number;
  regionCount?: number;
  regions?: { name: string; offset: number; size: number }[];
  graphs?: GraphFacts[];
}

async function summarise({
  regions,
  graph,
}: MemmappedPackage): Promise<Pick<MemmappedReport, "regionCount" | "regions" | "graphs">> {
  return {
    regionCount: regions.size,
    regions: Array.from(regions, ([name, { offset, length }]) => ({ name, offset, size: length })),
    graphs: regions.has(GRAPH_REGION) ? [graphFacts(await graph())] : [],
  };
}

async function verify({ regions, graph, tensor }: MemmappedPackage, findings: Findings): Promise<void> {
  const nodes = regions.has(GRAPH_REGION) ? (await graph()).node : [];
  for (const { name, op } of nodes) if (op === IMMUTABLE_CONST) await tensor(name);
  findings.parsed("region", regions.size);
}

export function memmappedFile(place: Place, file: RandomAccessFile, { limits }: Context): Subject {
  const heading = headingOf(place, "memmapped", "a memmapped package");
  const open = (): Promise<MemmappedPackage> => openMemmapped(file, limits);
  return {
    ...heading,
    place,
    summarise: () => withFacts(heading, place, async () => ({ size: file.size, ...(await summarise(await open())) })),
    verify: async (findings) => verify(await open(), findings),
    async weights() {
      const { tensors, tensor } = await open();
      return { tensors, read: async (name) => (await tensors()).get(name)?.read() ?? tensor(name) };
    },
  };
}
