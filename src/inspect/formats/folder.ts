// A folder that is of no format itself: a list of items.
import { isDamage } from "../../files/file-error.ts";
import { Event } from "../../messages/index.ts";
import type { JsonValue } from "../../wire/types.ts";
import { stateFault } from "../checkpoints/find.ts";
import type { Context } from "../context.ts";
import { type Folder, type ListOptions, type NamedTensors, type Subject, wrongKind } from "../format.ts";
import { restoreNames } from "../places/names.ts";
import type { Place } from "../places/place.ts";
import { type DatasetReport, datasetReport, datasetsAmong, isDataset } from "../records/datasets.ts";
import { recordEvidence } from "../records/evidence.ts";
import type { Row } from "../report/cells.ts";
import type { Report, Summary } from "../report/summary.ts";
import type { Heading } from "../report/types.ts";
import { pathWord, plural } from "../report/wording.ts";
import { verifyFolder } from "../walk.ts";
import { checkpointAmong } from "./checkpoint.ts";

export interface FolderReport extends Heading<"folder"> {
  /** `is` says in words what an item is. */
  items: { name: string; kind: string; is: string }[];
  /** Its files of records, summed up by the sets that their names put them in. */
  datasets?: DatasetReport[];
}

const SHOWN_ITEMS = 40;

async function summarise(folder: Folder, items: Place[], context: Context): Promise<Summary> {
  const rows: Row[] = [];
  let [sample, hasEvents] = [items[0], false];
  for (const [at, item] of items.entries()) {
    // Telling what an item is can take a read of all of it, so those that will not be shown are left alone.
    const found = context.cutsTables && at >= SHOWN_ITEMS + 2 ? undefined : await folder.identify(item);
    rows.push({ name: restoreNames(item.name), kind: found && { json: found.kind, text: "" }, is: found?.title });
    if (found?.kind === "savedModel" || found?.kind === "checkpoint") sample = item;
    hasEvents ||= found?.records?.codec === Event;
  }
  const next = sample ? [`inspect ${pathWord(sample.path)}`] : [];
  if (hasEvents) next.push(`scalars ${pathWord(folder.place.path)}`);
  const fault = await stateFault(folder, context);
  const reports: Report[] = [];
  for (const dataset of (await datasetsAmong(items, context)).filter(isDataset)) {
    const { problem, notes = [], ...report } = await datasetReport(dataset, folder.identify, context);
    // Listing a folder does not fail for what is in it: that is for `verify` to judge.
    reports.push({ ...report, notes: problem ? [...notes, problem.message] : notes, next: [] });
  }
  return {
    tables: [{ name: "items", rows, shown: SHOWN_ITEMS }],
    inner: reports.length > 0 ? { name: "datasets", reports } : undefined,
    next,
    problem: isDamage(fault) ? fault : undefined,
  };
}

/** The records of a dataset's shards, one shard after another. */
async function* shardLines(folder: Folder, title: string, options: ListOptions, context: Context) {
  const { expected, losses } = recordEvidence(folder, context);
  const warnings: string[] = [];
  let shards = 0;
  for (const place of await folder.items()) {
    const item = await folder.identify(place);
    const wanted = await expected(item);
    if (item.records || wanted) shards++;
    else if (item.kind !== "empty") warnings.push(`${place.path}: skipped, as it is no TFRecord file`);
    // Until a shard is found, this may be a checkpoint's folder, of which its own fault says more.
    if (shards > 0) warnings.splice(0).forEach(options.warn);
    if (wanted) options.onDamage(item.fault ?? wrongKind(wanted, item), item.place.path);
    else if (item.records) yield* linesOf(item, options, context);
  }
  for await (const loss of losses()) options.onDamage(loss, folder.place.path);
  if (shards > 0) return;
  const fault = await stateFault(folder, context);
  if (!fault) warnings.forEach(options.warn);
  throw fault ?? wrongKind("TFRecord files", { title }, "tfwire inspect lists them");
}

/** The records or elements of a subject. A folder with one shard stands for that shard, but may have lost the others. */
export async function* linesOf(subject: Subject, options: ListOptions, context: Context): AsyncGenerator<JsonValue> {
  const { onlyItemOf: folder } = subject;
  yield* subject.list?.(options) ?? [];
  if (!folder) return;
  for await (const loss of recordEvidence(folder, context).losses()) options.onDamage(loss, folder.place.path);
}

/** A training run's folder holds logs and graphs beside its checkpoint. */
async function tensorsIn(folder: Folder, title: string, context: Context): Promise<NamedTensors> {
  const tensors = await (await checkpointAmong(folder, context))?.tensors?.();
  if (tensors) return tensors;
  throw wrongKind("named tensors, as in a checkpoint", { title });
}

export function folderSubject(folder: Folder, items: Place[], context: Context): Subject {
  const title = items.length > 0 ? `a folder of ${plural(items.length, "item")}` : "an empty folder";
  return {
    kind: "folder",
    place: folder.place,
    title,
    summarise: () => summarise(folder, items, context),
    verify: (findings) => verifyFolder(folder, findings),
    list: (options) => shardLines(folder, title, options, context),
    tensors: () => tensorsIn(folder, title, context),
  };
}
