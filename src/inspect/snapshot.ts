import { openFile } from "../files/io/directory.ts";
import { childPath } from "../files/io/paths.ts";
import { UNKNOWN_CARDINALITY } from "../files/records/random-access.ts";
import { recordCompression } from "../files/records/scan.ts";
import { childrenOf, type ElementSpec } from "../files/snapshot/element.ts";
import { METADATA_FILE, type SnapshotFlavor, SPEC_FILE } from "../files/snapshot/layout.ts";
import { openSnapshotIn, type Snapshot, snapshotFolders } from "../files/snapshot/open.ts";
import { CardinalityOptions_ComputeLevel } from "../messages/index.ts";
import type { Context } from "./context.ts";
import { faultAt, faultOf, isDataError, problemOf } from "./faults.ts";
import type { Findings } from "./findings.ts";
import { fileInput, type Place, placeAt } from "./place.ts";
import { verifyRecords } from "./records/file.ts";
import type { Heading, Shape } from "./report.ts";
import { headingOf, type Subject, withFacts } from "./subject.ts";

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

function open({ root, path }: Place, context: Context, allowUnfinished = context.allowUnfinished): Promise<Snapshot> {
  return openSnapshotIn(root.finder.directory, path, { ...context.limits, allowUnfinished });
}

/** A row for each leaf, named as Python would index it. */
function specRows(spec: ElementSpec, part: string, wrappers = ""): NonNullable<SnapshotReport["elementSpec"]> {
  if (spec.kind === "optional") return specRows(spec.value, part, `${wrappers}optional `);
  const children = childrenOf(spec);
  if (children) {
    const step = (key: string | number) => (spec.kind === "namedtuple" ? `.${key}` : `[${JSON.stringify(key)}]`);
    return children.flatMap(([key, child]) => specRows(child, part + step(key), wrappers));
  }
  const leaf = "dtype" in spec ? spec : undefined;
  return [{ part, kind: wrappers + spec.kind, dtype: leaf?.dtype, shape: leaf && (leaf.shape ?? null) }];
}

/** Reads every element, which also checks all that can be checked. */
async function countElements(snapshot: Snapshot, { label }: Place, context: Context): Promise<number> {
  let done = 0;
  for await (const _ of snapshot.elements()) {
    done++;
    context.onProgress?.({ file: label, unit: "element", done });
  }
  return done;
}

async function cardinalityOf(snapshot: Snapshot, place: Place, context: Context): Promise<number> {
  const known = await snapshot.cardinality(CardinalityOptions_ComputeLevel.CARDINALITY_COMPUTE_MODERATE);
  return known === UNKNOWN_CARDINALITY ? countElements(snapshot, place, context) : known;
}

async function summarise(place: Place, context: Context): Promise<Omit<SnapshotReport, "path" | "kind" | "title">> {
  const finished = await open(place, context).catch(faultOf);
  const snapshot = isDataError(finished) ? await open(place, context, true) : finished;
  const count = isDataError(finished) ? finished : await cardinalityOf(snapshot, place, context).catch(faultOf);
  let size = 0;
  for (const file of snapshot.files) size += (await openFile(place.root.finder.directory, file, context.limits)).size;
  return {
    flavor: snapshot.flavor,
    elements: isDataError(count) ? undefined : count,
    dataFiles: snapshot.files.length,
    size,
    elementSpec: specRows(snapshot.elementSpec, "element"),
    ...problemOf(isDataError(count) ? faultAt(count, place) : undefined),
  };
}

/** Reading elements stops at the first fault, so the files that have checksums are first searched for all of them. */
async function verify(place: Place, findings: Findings, context: Context): Promise<void> {
  const { root } = place;
  for (const name of [METADATA_FILE, SPEC_FILE]) findings.claim(root, childPath(place.path, name));
  const snapshot = await open(place, context);
  const before = findings.faultCount;
  for (const path of snapshot.files) {
    findings.claim(root, path);
    const input = fileInput(await openFile(root.finder.directory, path, context.limits), context);
    const compression = await recordCompression(input.peek(), context.limits);
    if (compression !== undefined)
      await verifyRecords({ place: placeAt(root, path), input, compression }, findings, context);
  }
  if (findings.faultCount === before) findings.parsed("element", await countElements(snapshot, place, context));
}

/** The snapshot whose metadata is in this folder. */
export async function snapshotIn(place: Place, context: Context): Promise<Subject | undefined> {
  const { directory } = place.root.finder;
  const path = childPath(place.path, METADATA_FILE);
  const isThere = (await directory.open(path, context.limits)) || (await directory.applyJournal(path, context.limits));
  return isThere ? snapshotSubject(place, context) : undefined;
}

/** A cache keeps its snapshot one folder down, and the legacy op puts its input graph beside that. */
export async function cacheIn(place: Place, context: Context): Promise<Subject | undefined> {
  const { finder } = place.root;
  const others = (await finder.names(place.path)).filter((name) => !name.endsWith("-graph.pbtxt"));
  const isCache =
    others.length === 1 && (await snapshotFolders(finder.directory, place.path, context.limits)).length === 1;
  return isCache ? snapshotSubject(place, context) : undefined;
}

async function snapshotSubject(place: Place, context: Context): Promise<Subject> {
  const { flavor } = await open(place, context, true);
  const heading = headingOf(place, "snapshot", `a tf.data snapshot, written by ${WRITERS[flavor]}`);
  return {
    ...heading,
    place,
    summarise: () => withFacts(heading, place, () => summarise(place, context)),
    verify: (findings) => verify(place, findings, context),
    snapshot: () => open(place, context),
  };
}
