import {
  type ElementSpec,
  openSnapshot,
  type Snapshot,
  type SnapshotFlavor,
  UNKNOWN_CARDINALITY,
} from "../../files/index.ts";
import { findFile, notFound, openFile } from "../../files/io/directory.ts";
import { childrenOf } from "../../files/snapshot/element.ts";
import { METADATA_FILE, SPEC_FILE } from "../../files/snapshot/names.ts";
import { snapshotFolders } from "../../files/snapshot/open-snapshot.ts";
import { CardinalityOptions_ComputeLevel } from "../../messages/index.ts";
import type { JsonValue } from "../../wire/types.ts";
import type { Context } from "../context.ts";
import { faultOf, isDataError } from "../faults.ts";
import type { Findings } from "../findings.ts";
import type { Folder, Format } from "../format.ts";
import { fileInput } from "../places/input.ts";
import type { Place } from "../places/place.ts";
import { recordCompression } from "../records/detect.ts";
import { type Row, shapeCell, sizeCell } from "../report/cells.ts";
import type { Summary } from "../report/summary.ts";
import type { Heading, Shape } from "../report/types.ts";
import { elementJson } from "../report/values.ts";
import { pathWord, plural } from "../report/wording.ts";
import { verifyRecords } from "./records.ts";

export interface SnapshotReport extends Heading<"snapshot"> {
  flavor?: SnapshotFlavor;
  elements?: number;
  dataFiles?: number;
  /** Of the data files, in bytes. */
  size?: number;
  elementSpec?: { part: string; kind: string; dtype?: string; shape?: Shape }[];
}

const WRITERS: Record<SnapshotFlavor, string> = {
  legacy: "the legacy SnapshotDataset op",
  snapshot: "Dataset.snapshot",
  saved: "Dataset.save",
  distributed: "distributed_save",
};

function open({ directory }: Place, context: Context, allowUnfinished = context.allowUnfinished): Promise<Snapshot> {
  return openSnapshot(directory, { ...context.limits, allowUnfinished });
}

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
async function countElements(snapshot: Snapshot, context: Context): Promise<number> {
  let count = 0;
  for await (const _ of snapshot.elements()) {
    count++;
    context.progress?.(() => plural(count, "element"));
  }
  return count;
}

async function cardinalityOf(snapshot: Snapshot, context: Context): Promise<number> {
  const known = await snapshot.cardinality(CardinalityOptions_ComputeLevel.CARDINALITY_COMPUTE_MODERATE);
  return known === UNKNOWN_CARDINALITY ? countElements(snapshot, context) : known;
}

async function summarise(place: Place, context: Context): Promise<Summary> {
  const finished = await open(place, context).catch(faultOf);
  const snapshot = isDataError(finished) ? await open(place, context, true) : finished;
  const count = isDataError(finished) ? finished : await cardinalityOf(snapshot, context).catch(faultOf);
  let size = 0;
  for (const file of snapshot.files) size += (await openFile(place.directory, file, context.limits)).size;
  return {
    facts: {
      flavor: snapshot.flavor,
      elements: isDataError(count) ? undefined : count,
      dataFiles: snapshot.files.length,
      size: sizeCell(size),
    },
    tables: [{ name: "elementSpec", rows: specRows(snapshot.elementSpec, "element") }],
    next: isDataError(count) ? [] : [`cat ${pathWord(place.path)} --limit 3`],
    problem: isDataError(count) ? count : undefined,
  };
}

/** Reading elements stops at the first fault, so the files that have checksums are first searched for all of them. */
async function verify(place: Place, findings: Findings, context: Context): Promise<void> {
  const snapshot = await open(place, context);
  const before = findings.faults;
  for (const path of snapshot.files) {
    const file = await openFile(place.directory, path, context.limits);
    const input = fileInput(file.name ?? path, file, context);
    if ((await recordCompression(input, context)) !== undefined) await verifyRecords(input, findings, context);
  }
  if (findings.faults === before) findings.parsed("element", await countElements(snapshot, context));
}

async function* list(place: Place, context: Context): AsyncGenerator<JsonValue> {
  const snapshot = await open(place, context);
  for await (const element of snapshot.elements()) yield elementJson(element, snapshot.elementSpec);
}

/** A cache keeps its snapshot one folder down, and the legacy op puts its input graph beside that. */
async function isSnapshot({ place, names }: Folder, { limits }: Context): Promise<boolean> {
  if (await findFile(place.directory, METADATA_FILE, limits)) return true;
  const others = place.directory.list ? (await names()).filter((name) => !name.endsWith("-graph.pbtxt")) : [];
  return others.length === 1 && (await snapshotFolders(place.directory, limits)).length === 1;
}

export const snapshot: Format<SnapshotReport> = {
  async byListing(folder, context) {
    if (!(await isSnapshot(folder, context))) return undefined;
    const { place } = folder;
    return {
      kind: "snapshot",
      place,
      title: `a tf.data snapshot, written by ${WRITERS[(await open(place, context, true)).flavor]}`,
      summarise: () => summarise(place, context),
      verify: (findings) => verify(place, findings, context),
      list: () => list(place, context),
    };
  },

  evidence: ({ place, names }) => ({
    async *losses() {
      const all = await names();
      // A run's folder is named by a number, and a distributed snapshot has its chunks.
      const hasData = all.some((name) => /^(\d+|chunks)$/.test(name));
      if (hasData && all.includes(SPEC_FILE)) yield notFound(place.child(METADATA_FILE).path);
    },
  }),
};
