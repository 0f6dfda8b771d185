import { openMemmapped } from "../../files/index.ts";
import { GRAPH_REGION, REGION_PREFIX } from "../../files/memmapped/names.ts";
import type { SubjectOf } from "../identify/subject.ts";
import { sizeCell } from "../output/cells.ts";
import { shellWord } from "../output/format.ts";
import type { Summary } from "../output/report.ts";
import { graphSection } from "./graph.ts";

export function sampleRegion(names: readonly string[]): string | undefined {
  const name = names.find((each) => each !== GRAPH_REGION);
  return name && shellWord(name.replace(REGION_PREFIX, ""));
}

export async function memmappedSummary({ file, path }: SubjectOf<"memmapped">): Promise<Summary> {
  const { names, regions, graph } = await openMemmapped(file);
  const rows = Array.from(regions, ([name, { offset, length }]) => ({ name, offset, size: sizeCell(length) }));
  const sample = sampleRegion(names);
  return {
    facts: { size: sizeCell(file.size), regionCount: rows.length },
    tables: [{ name: "regions", rows }],
    graphs: regions.has(GRAPH_REGION) ? [graphSection(await graph())] : [],
    next: sample ? [`cat ${shellWord(path)} ${sample}`] : [],
  };
}
