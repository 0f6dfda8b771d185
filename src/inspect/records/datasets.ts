// Files of records that belong together, going by their names.
import { type FileError, placed } from "../../files/file-error.ts";
import { parseShardName, shardSets } from "../../files/shards/names.ts";
import type { Context } from "../context.ts";
import { type Subject, wrongKind } from "../format.ts";
import { typeLabel } from "../messages/type-label.ts";
import { restoreNames } from "../places/names.ts";
import type { Place } from "../places/place.ts";
import { Span } from "../report/cells.ts";
import type { Report } from "../report/summary.ts";
import type { Heading, Range } from "../report/types.ts";
import { countText, plural } from "../report/wording.ts";
import { familyOf, hasEventsName, hasRecordsName, holdsRecords, isSet, lossesOf, NAMED_LOSSES } from "./evidence.ts";
import { entryFor } from "./tally.ts";
import { type RecordFacts, RecordTotals } from "./totals.ts";

/** Its `path` is a pattern, such as `train-*-of-00008`. */
export interface DatasetReport extends Heading<"dataset">, RecordFacts {
  /** How many were found. */
  files: number;
  recordsPerFile?: Range;
  /** The first hundred of the shards that the names of the others call for. */
  lostShards: { file: string }[];
}

export interface Dataset {
  path: string;
  files: Place[];
  /** A fault for each shard that its folder lacks. One that is only left out of `files` is not lost. */
  losses: FileError[];
}

/** Names that differ only in their numbers, with a star for each that does. */
function patternOf([first, ...others]: Place[]): string {
  const numbers = others.map(({ name }) => name.match(/\d+/g) ?? []);
  let at = -1;
  const name = first.name.replace(/\d+/g, (digits) => {
    at++;
    return numbers.every((each) => each[at] === digits) ? digits : "*";
  });
  return first.path.slice(0, -first.name.length) + restoreNames(name);
}

function keyOf(place: Place): string {
  const shard = parseShardName(place.name);
  return [place.parent()?.path, ...(shard ? [shard.before, shard.after] : [familyOf(place.name)])].join("\0");
}

async function areRecords(files: Place[], context: Context): Promise<boolean> {
  if (hasEventsName(files[0].name)) return false;
  for (const file of files) {
    if (await holdsRecords(file, context)) return true;
  }
  // Folders may be named like files of records, as Spark names them.
  const found = hasRecordsName(files[0].name) && (await files[0].look(context.limits).catch(() => undefined));
  return found !== false && (found === undefined || found.is === "file");
}

/** Sorts places into datasets and those that stand alone, in the order in which they come. */
export async function datasetsAmong(places: Place[], context: Context): Promise<(Dataset | Place)[]> {
  const groups = new Map<string, Place[]>();
  for (const place of places) entryFor(groups, keyOf(place), (): Place[] => []).push(place);
  const sorted: (Dataset | Place)[][] = [];
  for (const files of groups.values()) {
    const [named] = shardSets(files.map(({ name }) => name));
    const areOne = (files.length > 1 || (named && isSet(named))) && (await areRecords(files, context));
    sorted.push(areOne ? [{ path: patternOf(files), files, losses: await lossesBeside(files, context) }] : files);
  }
  return sorted.flat();
}

async function lossesBeside(files: Place[], { limits }: Context): Promise<FileError[]> {
  const folder = files[0].parent();
  if (!folder?.directory.list || !parseShardName(files[0].name)) return [];
  // Files that were named and are not there fail when they are read.
  const names = [...files.map(({ name }) => name), ...(await folder.directory.list("", limits))];
  return [...lossesOf(shardSets(names)[0], folder)];
}

export function isDataset(item: Dataset | Place): item is Dataset {
  return "files" in item;
}

export async function datasetReport(
  { path, files, losses }: Dataset,
  identify: (place: Place) => Promise<Subject>,
  context: Context,
): Promise<Report> {
  const totals = new RecordTotals(context);
  const counts = new Span();
  const lost = [...losses];
  let found = 0;
  for (const file of files) {
    const item = await identify(file);
    if (item.fault?.code === "NOT_FOUND") {
      lost.push(item.fault as FileError);
      continue;
    }
    found++;
    if (item.records) counts.add(await totals.add(item.records));
    else if (item.kind === "empty") counts.add(0);
    else
      totals.fault(placed(item.fault ?? wrongKind("a TFRecord file", item), { file: file.path }) as Error, file.path);
  }
  const { facts, tables = [], notes = [], problem, ...rest } = totals.summary();
  const count = parseShardName(files[0].name)?.count ?? 0;
  if (lost.length === 0 && found < count) notes.push(`This covers ${countText(found)} of ${plural(count, "shard")}.`);
  const { codec } = totals;
  return {
    ...rest,
    path,
    kind: "dataset",
    title: `a dataset of ${codec ? `${typeLabel(codec)} messages` : "raw bytes"} in ${plural(found, "TFRecord file")}`,
    facts: { files: found, ...facts, recordsPerFile: counts.cell() },
    tables: [...tables, { name: "lostShards", rows: lost.slice(0, NAMED_LOSSES).map(({ file }) => ({ file })) }],
    notes,
    problem: lost[0] ?? problem,
  };
}
