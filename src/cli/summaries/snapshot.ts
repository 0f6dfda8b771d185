import { type ElementSpec, openSnapshot, type Snapshot, UNKNOWN_CARDINALITY } from "../../files/index.ts";
import { openFile } from "../../files/io/directory.ts";
import { childrenOf } from "../../files/snapshot/element.ts";
import { localDirectory } from "../../fs/index.ts";
import { CardinalityOptions_ComputeLevel } from "../../messages/index.ts";
import type { Context } from "../context.ts";
import { faultOf, isDataError } from "../errors.ts";
import { type Row, shapeCell, sizeCell } from "../output/cells.ts";
import { plural, shellWord } from "../output/format.ts";
import type { Summary } from "../output/report.ts";

/** A row for each leaf, named as Python would index it. */
function specRows(spec: ElementSpec, part: string, wrappers = ""): Row[] {
  if (spec.kind === "optional") return specRows(spec.value, part, `${wrappers}optional `);
  const children = childrenOf(spec);
  if (children) {
    const step = (key: string | number) => (spec.kind === "namedtuple" ? `.${key}` : `[${JSON.stringify(key)}]`);
    return children.flatMap(([key, child]) => specRows(child, part + step(key), wrappers));
  }
  const leaf = "dtype" in spec ? spec : undefined;
  return [{ part, kind: wrappers + spec.kind, dtype: leaf?.dtype, shape: leaf && shapeCell(leaf.shape) }];
}

/** Reads every element, which also checks all that can be checked. */
export async function countElements(snapshot: Snapshot, { terminal }: Context): Promise<number> {
  let count = 0;
  for await (const _ of snapshot.elements()) {
    count++;
    terminal.progress(() => plural(count, "element"));
  }
  return count;
}

async function cardinalityOf(snapshot: Snapshot, context: Context): Promise<number> {
  const known = await snapshot.cardinality(CardinalityOptions_ComputeLevel.CARDINALITY_COMPUTE_MODERATE);
  return known === UNKNOWN_CARDINALITY ? countElements(snapshot, context) : known;
}

export async function snapshotSummary(path: string, context: Context): Promise<Summary> {
  const { limits, allowUnfinished } = context.options;
  const directory = localDirectory(path);
  const finished = await openSnapshot(directory, { ...limits, allowUnfinished }).catch(faultOf);
  const snapshot = isDataError(finished)
    ? await openSnapshot(directory, { ...limits, allowUnfinished: true })
    : finished;
  const count = isDataError(finished) ? finished : await cardinalityOf(snapshot, context).catch(faultOf);
  let size = 0;
  for (const file of snapshot.files) size += (await openFile(directory, file)).size;
  return {
    facts: {
      flavor: snapshot.flavor,
      elements: isDataError(count) ? undefined : count,
      dataFiles: snapshot.files.length,
      size: sizeCell(size),
    },
    tables: [{ name: "elementSpec", rows: specRows(snapshot.elementSpec, "element") }],
    next: isDataError(count) ? [] : [`cat ${shellWord(path)} --limit 3`],
    problem: isDataError(count) ? count : undefined,
  };
}
