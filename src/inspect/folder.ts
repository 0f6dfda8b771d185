// A folder that is of no format itself: a list of items.

import { isDamage, notFound } from "../files/file-error.ts";
import { DATASET_INFO, findDatasetInfo, type ShardPath, splitPaths } from "../files/find/dataset-info.ts";
import { lossesOf } from "../files/find/datasets.ts";
import { isEventFileName } from "../files/find/names.ts";
import { weightFilesIn } from "../files/find/safetensors.ts";
import { baseName, childPath } from "../files/io/paths.ts";
import { stateFault } from "./checkpoint.ts";
import type { Context } from "./context.ts";
import { type DataError, faultAt, faultOf, isDataError, problemOf } from "./faults.ts";
import { identifyItem } from "./identify.ts";
import { type Place, placeAt } from "./place.ts";
import { type DatasetReport, datasetReport, isDataset } from "./records/dataset.ts";
import type { Heading } from "./report.ts";
import { headingOf, type Subject } from "./subject.ts";

export interface FolderReport extends Heading<"folder"> {
  /** `is` says in words what an item is. */
  items: { name: string; kind?: string; is?: string }[];
  /** How many of the items are event files, or folders with just one. */
  logs?: number;
  /** Its files of records, summed up by the sets that their names put them in. */
  datasets?: DatasetReport[];
}

/** The shards that a folder's `dataset_info.json` calls for, in a format that we read. Another library's calls for none. */
export async function statedShards({ root: { finder }, path }: Place): Promise<ShardPath[]> {
  const info = (await finder.listing(path)).has(DATASET_INFO) ? await findDatasetInfo(finder, path) : undefined;
  return info?.formats.includes("tfrecord") ? info.splits.flatMap((split) => splitPaths(info, split)) : [];
}

/** The first file that a folder should have and lacks, by what its other files state. */
async function firstLoss(
  folder: Place,
  stated: readonly ShardPath[],
  context: Context,
): Promise<DataError | undefined> {
  const { finder } = folder.root;
  const weights = await weightFilesIn(finder, folder.path);
  for (const path of [...stated.map((shard) => shard.path), ...weights.flatMap(({ files }) => [...files.keys()])]) {
    if (!(await finder.open(path))) return notFound(path);
  }
  const state = await stateFault(folder, context);
  return weights.flatMap(({ lost }) => lost)[0] ?? (isDamage(state) ? state : undefined);
}

/** Says what each item is, and sums up the datasets. */
export async function folderReport(
  { place: folder, title, items: places = [] }: Subject,
  context: Context,
): Promise<FolderReport> {
  const heading = headingOf(folder, "folder", title);
  const { root, path } = folder;
  const items: FolderReport["items"] = [];
  let logs = 0;
  for (const [at, place] of places.entries()) {
    const item = at < (context.mostItems ?? places.length) ? await identifyItem(place, context) : undefined;
    items.push({ name: baseName(place.path), kind: item?.kind, is: item?.title });
    if (isEventFileName(baseName((item?.place ?? place).path))) logs++;
  }

  const stated = await statedShards(folder).catch(faultOf);
  const lengths = new Map(isDataError(stated) ? [] : stated.map((shard) => [shard.path, shard.length]));
  const datasets: DatasetReport[] = [];
  for (const group of await root.finder.groups(path)) {
    if (!(await isDataset(root.finder, path, group).catch(faultOf))) continue;
    const files = group.names
      .map((name) => childPath(path, name))
      .map((file) => ({ ...placeAt(root, file), length: lengths.get(file) }));
    datasets.push(await datasetReport({ group, places: files, lost: lossesOf(path, group.set) }, context));
  }

  const loss = isDataError(stated) ? stated : await firstLoss(folder, stated, context).catch(faultOf);
  const { problem, option } = datasets.find((dataset) => dataset.problem) ?? problemOf(loss && faultAt(loss, folder));
  return {
    ...heading,
    logs: logs || undefined,
    items,
    datasets: datasets.length > 0 ? datasets : undefined,
    problem,
    option,
  };
}
