// Several paths, patterns and names of datasets, as the files that they stand for.

import { groupBy } from "../files/collections.ts";
import { type FileError, hasCode, throwError } from "../files/file-error.ts";
import { findDataset, isPattern, lossesAmong } from "../files/find/datasets.ts";
import { familyOf, groupNames, hasWildcard, starredName } from "../files/find/names.ts";
import { baseName, childPath, parentOf } from "../files/io/paths.ts";
import { openShardFiles } from "../files/shards/open.ts";
import type { Context } from "./context.ts";
import { faultAt, faultOf, faultText, problemOf } from "./faults.ts";
import { Findings, type Verification } from "./findings.ts";
import { exists, withSubject } from "./identify.ts";
import { inspectPlace, verifying, verifyPlace } from "./inspect.ts";
import { type Place, placeAt, type Root } from "./place.ts";
import { type DatasetFiles, datasetReport, isDataset } from "./records/dataset.ts";
import { type Heading, tidy } from "./report.ts";
import type { Inspection } from "./subject.ts";
import { verifyItem } from "./verify.ts";
import { plural } from "./wording.ts";

/** What the user named. */
export interface Operand extends Place {
  /** The folder that it is relative to, whose names are no patterns. */
  start: string;
}

export interface Selected {
  places: Place[];
  /** The shards that are lost from the sets among them. */
  lost: { error: FileError; root: Root }[];
}

export interface SeveralReport extends Heading<"several"> {
  reports: Inspection[];
}

/** A dataset's files, each opened so that all are of one version. */
async function openDataset({ root, path, start, label }: Operand): Promise<Selected> {
  const { finder } = root;
  const dataset = await findDataset(finder, path.slice(childPath(start, "").length), start);
  const lost = [...dataset.lost];
  const places: Place[] = [];
  for (const file of await openShardFiles(finder, dataset.files, (error) => lost.push(error))) {
    const source = await file.open(finder.settings);
    places.push({ ...placeAt(root, file.path), ...(file.path === path && { label }), source, length: file.length });
  }
  return { places, lost: lost.map((error) => ({ error, root })) };
}

/** A pattern may match folders too, which no dataset has. */
async function openPattern(operand: Operand): Promise<Selected> {
  const { root, path, start } = operand;
  const folders: Place[] = [];
  for (const { folder, names } of hasWildcard(path.slice(start.length))
    ? await root.finder.glob(start, path.slice(childPath(start, "").length))
    : []) {
    for (const name of names)
      if (await root.finder.isFolder(childPath(folder, name))) folders.push(placeAt(root, childPath(folder, name)));
  }
  const { places, lost } = await openDataset(operand).catch((error) =>
    folders.length > 0 && hasCode(error, "NOT_FOUND") ? { places: [], lost: [] } : throwError(error),
  );
  return {
    places: folders.length > 0 ? [...places, ...folders].sort((a, b) => (a.path < b.path ? -1 : 1)) : places,
    lost,
  };
}

/** The files of an operand that names a dataset. Undefined for one that is simply the thing at its path. */
async function expand(operand: Operand, opensFolders: boolean, context: Context): Promise<Selected | undefined> {
  const { root, path, start, source } = operand;
  const { finder } = root;
  if (source) return undefined;
  if (!(await exists(operand, context))) {
    if (isPattern(path.slice(start.length))) return openPattern(operand);
    // Where nothing at all has this name, the error is that of a path.
    const isNothing = (error: unknown): boolean => hasCode(error, "NOT_FOUND", "UNSUPPORTED") && error.file === path;
    return openDataset(operand).catch((error) => (isNothing(error) ? undefined : throwError(error)));
  }
  const literal = { ...operand, start: parentOf(path) };
  if (await finder.open(path)) {
    // It is refused if there are also shards of this name.
    if (finder.canList && !isPattern(baseName(path))) await findDataset(finder, baseName(path), literal.start);
    return undefined;
  }
  if (!opensFolders || !(await finder.isFolder(path))) return undefined;
  const { kind } = await withSubject(operand, context, async (subject) => subject);
  if (kind !== "folder" && kind !== "records" && kind !== "empty") return undefined;
  const named = path === start || isPattern(baseName(path)) ? { ...operand, start: path } : literal;
  return openDataset(named).catch((error) =>
    hasCode(error, "NOT_FOUND") && error.file === path ? undefined : throwError(error),
  );
}

/**
 * The places that operands stand for. With `opensFolders`, a folder of records stands for its one dataset. `onFault`
 * throws the error to report for an operand that is refused.
 */
export async function select(
  operands: readonly Operand[],
  opensFolders: boolean,
  context: Context,
  onFault: (error: unknown, operand: Operand) => void,
): Promise<Selected> {
  const parts: Selected[] = [];
  const named: Operand[] = [];
  for (const operand of operands) {
    try {
      const expanded = await expand(operand, opensFolders, context);
      parts.push(expanded ?? { places: [operand], lost: [] });
      if (!expanded && !operand.source) named.push(operand);
    } catch (error) {
      onFault(error, operand);
    }
  }
  // The path of a single shard is read without the rest of its set.
  for (const inFolder of operands.length > 1 ? byFolder(named) : []) {
    const [first] = inFolder;
    const { root } = first;
    const losses = await lossesAmong(
      root.finder,
      parentOf(first.path),
      inFolder.map(({ path }) => baseName(path)),
    ).catch((error) => onFault(error, first));
    parts.push({ places: [], lost: (losses ?? []).map((error) => ({ error, root })) });
  }
  return { places: parts.flatMap(({ places }) => places), lost: parts.flatMap(({ lost }) => lost) };
}

function byFolder<T extends Place>(places: readonly T[]): T[][] {
  return [...groupBy(places, ({ root, path }) => root.labelOf(parentOf(path))).values()];
}

export function lossAt({ error, root }: Selected["lost"][number]): [FileError, Place] {
  return [error, placeAt(root, error.file ?? "")];
}

/** Sorts places into datasets and those that stand alone, in the order in which they come. */
async function partsOf({ places, lost }: Selected): Promise<(DatasetFiles | Place)[]> {
  const distinct = [...new Map(places.map((place) => [place.label, place])).values()];
  const datasets = new Map<Place, DatasetFiles>();
  const lostByFamily = groupBy(lost, ({ error, root }) => root.labelOf(familyOf(error.file ?? "") ?? ""));
  for (const inFolder of byFolder(distinct)) {
    const [{ root, path }] = inFolder;
    const byName = new Map(inFolder.map((place) => [baseName(place.path), place]));
    for (const group of groupNames([...byName.keys()])) {
      if (!(await isDataset(root.finder, parentOf(path), group).catch(faultOf))) continue;
      const files = group.names.flatMap((name) => byName.get(name) ?? []);
      const family = familyOf(files[0].path);
      const dataset = {
        group,
        places: files,
        lost: ((family && lostByFamily.get(root.labelOf(family))) || []).map(({ error }) => error),
      };
      for (const place of files) datasets.set(place, dataset);
    }
  }
  return [...new Set(distinct.map((place) => datasets.get(place) ?? place))];
}

function headingFor(parts: readonly (DatasetFiles | Place)[], { places, lost }: Selected): Heading<"several"> {
  const paths = parts.map((part) =>
    "group" in part
      ? part.places[0].root.labelOf(childPath(parentOf(part.places[0].path), starredName(part.group)))
      : part.label,
  );
  const path = paths.length > 3 ? `${paths[0]} …` : paths.join(", ") || lossAt(lost[0])[1].label;
  return { path, kind: "several", title: plural(new Set(places.map(({ label }) => label)).size, "path") };
}

/** The files of one dataset are summed up as one, and anything else has a report of its own. */
export async function inspectSelection(selection: Selected, context: Context): Promise<Inspection | SeveralReport> {
  const parts = await partsOf(selection);
  const reports: Inspection[] = [];
  for (const part of parts)
    reports.push(await ("group" in part ? datasetReport(part, context) : inspectPlace(part, context)));
  const [loss] = selection.lost;
  const { problem, option } = reports.find((report) => report.problem) ?? problemOf(loss && faultAt(...lossAt(loss)));
  return tidy(
    reports.length === 1
      ? { ...reports[0], problem, option }
      : { ...headingFor(parts, selection), reports, problem, option },
  );
}

export async function verifySelection(selection: Selected, context: Context): Promise<Verification> {
  const parts = await partsOf(selection);
  const [first] = parts;
  if (parts.length === 1 && !("group" in first) && selection.lost.length === 0) {
    const report = await verifyPlace(first, context);
    // What could not even be opened has no faults to count.
    return report.kind === "unreadable" ? { ...report, problem: faultText(report.faults[0]) } : report;
  }
  const findings = new Findings();
  for (const part of parts) {
    for (const place of "group" in part ? part.places : [part]) {
      await withSubject(place, verifying(context), (item) =>
        verifyItem(item, "group" in part ? part.group : undefined, findings, verifying(context)),
      );
      findings.checkLength(place);
    }
  }
  for (const loss of selection.lost) findings.fault(...lossAt(loss));
  const heading = headingFor(parts, selection);
  const isOne = parts.length === 1 && "group" in first;
  return findings.report(
    isOne
      ? { ...heading, kind: "dataset", title: `a dataset of ${plural(first.places.length, "TFRecord file")}` }
      : heading,
  );
}
