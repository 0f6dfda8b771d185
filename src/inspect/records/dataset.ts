// Several files of records, summed up as one.

import type { FileError } from "../../files/file-error.ts";
import { wrongLength } from "../../files/find/dataset-info.ts";
import { mayBeRecords } from "../../files/find/datasets.ts";
import type { Finder } from "../../files/find/finder.ts";
import { isEventFileName, type NameGroup, starredName } from "../../files/find/names.ts";
import { childPath, parentOf } from "../../files/io/paths.ts";
import type { Context } from "../context.ts";
import { faultAt, problemOf, wrongKind } from "../faults.ts";
import { identifyItem } from "../identify.ts";
import { typeLabel } from "../messages/types.ts";
import { type Place, placeAt } from "../place.ts";
import { type Heading, type Range, Span } from "../report.ts";
import { headingOf } from "../subject.ts";
import { countText, plural } from "../wording.ts";
import { type RecordFacts, RecordTotals } from "./totals.ts";

/** Its `path` is a pattern, such as `train-*-of-00008`. */
export interface DatasetReport extends Heading<"dataset">, RecordFacts {
  /** How many were found. */
  files: number;
  recordsPerFile?: Range;
  /** The first hundred of the shards that the names of the others call for. */
  lostShards: { file: string }[];
}

const NAMED_LOSSES = 100;

/** Files of one folder whose names put them together. */
export interface DatasetFiles {
  group: NameGroup;
  places: Place[];
  lost: FileError[];
}

/** Whether a group is a dataset. One file is none unless it is named as a shard, and a run's event files are none. */
export async function isDataset(finder: Finder, folder: string, group: NameGroup): Promise<boolean> {
  const [first, second] = group.names;
  if ((!group.set && second === undefined) || isEventFileName(first)) return false;
  return !(await finder.isFolder(childPath(folder, first))) && mayBeRecords(finder, folder, group);
}

export async function datasetReport({ group, places, lost }: DatasetFiles, context: Context): Promise<DatasetReport> {
  const [first] = places;
  const totals = new RecordTotals(context);
  const counts = new Span();
  for (const place of places) {
    const item = await identifyItem(place, context);
    if (item.records || item.kind === "empty") {
      const count = item.records ? await totals.add(item.records) : 0;
      counts.add(count);
      totals.fault(wrongLength(place, count), place);
    } else totals.fault(item.fault ?? wrongKind("a TFRecord file", item), place);
  }
  const { notes = [], ...facts } = totals.facts();
  const count = group.set?.count ?? 0;
  if (lost.length === 0 && places.length < count)
    notes.push(`This covers ${countText(places.length)} of ${plural(count, "shard")}.`);
  const { codec } = totals;
  const title = `a dataset of ${codec ? `${typeLabel(codec)} messages` : "raw bytes"} in ${plural(places.length, "TFRecord file")}`;
  const losses = lost.slice(0, NAMED_LOSSES).map((loss) => faultAt(loss, first));
  return {
    ...headingOf(placeAt(first.root, childPath(parentOf(first.path), starredName(group))), "dataset", title),
    files: places.length,
    ...facts,
    recordsPerFile: counts.range(Number),
    lostShards: losses.map(({ file }) => ({ file })),
    notes,
    ...problemOf(losses[0] ?? totals.damage),
  };
}
