// What a path leads to when a person browses: a set of shards is one thing, and so are the files of a checkpoint.

import { lossesOf } from "../../files/find/datasets.ts";
import { hasRecordsName, hasTellingEnding, isEventFileName, starredName } from "../../files/find/names.ts";
import { mapLimited } from "../../files/io/concurrency.ts";
import { baseName, childPath, parentOf } from "../../files/io/paths.ts";
import { readUpTo } from "../../files/io/source.ts";
import type { Context } from "../context.ts";
import { faultAt, faultOf, isDataError, problemOf } from "../faults.ts";
import { byMark, identifyItem, itemsOf, withSubject } from "../identify.ts";
import { typeLabel } from "../messages/types.ts";
import { unreadableSubject } from "../other.ts";
import { fileInput, type Place, placeAt } from "../place.ts";
import { type DatasetFiles, isDataset } from "../records/dataset.ts";
import type { Heading } from "../report.ts";
import { headingOf, type Subject } from "../subject.ts";
import { plural } from "../wording.ts";
import { formatOf, imageIn, SIGNATURE_BYTES } from "./images.ts";
import { largeFolder } from "./large-folder.ts";
import { compareNames } from "./order.ts";

/** What is at a path. */
export interface Target {
  heading: Heading<string>;
  /** Of a dataset, its first file. */
  subject: Subject;
  dataset?: Dataset;
  /** The folder at the path, if there is one. */
  folder?: Place | undefined;
  /** How much of what is in that folder is logs. */
  logs: LogShare;
}

type LogShare = "none" | "some" | "most";

/** Its `place` has a name such as `train-*-of-00008`. */
interface Dataset extends DatasetFiles {
  place: Place;
}

/** What a folder's list says of an item. */
export interface ItemFacts {
  kind: string;
  title: string;
  /** Of a file. */
  size?: number | undefined;
  problem?: string | undefined;
}

/** Empty shards are common, and tell no type. Trying every file would hold up a folder of thousands of images. */
const SHARDS_TRIED = 8;

async function datasetsIn({ root, path }: Place): Promise<Dataset[]> {
  const datasets: Dataset[] = [];
  for (const group of await root.finder.groups(path)) {
    const [first, second] = group.names;
    if (second === undefined || (!group.set && hasTellingEnding(first) && !hasRecordsName(first))) continue;
    const tried = { ...group, names: group.names.slice(0, SHARDS_TRIED) };
    if ((await isDataset(root.finder, path, tried).catch(faultOf)) !== true) continue;
    datasets.push({
      group,
      place: placeAt(root, childPath(path, starredName(group))),
      places: group.names.map((name) => placeAt(root, childPath(path, name))),
      lost: lossesOf(path, group.set),
    });
  }
  return datasets;
}

async function datasetTarget(place: Place, dataset: Dataset, context: Context): Promise<Target> {
  const { places, lost } = dataset;
  let subject = await identifyItem(places[0], context);
  for (const next of places.slice(1, SHARDS_TRIED))
    if (!subject.records?.codec) subject = await identifyItem(next, context);
  const { codec } = subject.records ?? {};
  const held = codec ? `${typeLabel(codec)} messages` : "raw bytes";
  const heading = headingOf(place, "dataset", `a dataset of ${held} in ${plural(places.length, "TFRecord file")}`);
  return { heading: { ...heading, ...problemOf(lost[0] && faultAt(lost[0], place)) }, subject, dataset, logs: "none" };
}

/** The kind and the title, where a person who browses is better served by others than those of `inspect`. */
async function nameOf(subject: Subject, logs: LogShare, { limits }: Context): Promise<[kind: string, title: string]> {
  const { kind, title, place, items, records, foreign, fault } = subject;
  if (logs === "most" && (items || records)) return ["logs", "a folder of TensorBoard logs"];
  const file = kind === "other" && foreign === "binary" && (await place.root.finder.open(place.path));
  const image = file && imageIn(await readUpTo(file, 0, SIGNATURE_BYTES, limits));
  if (image) return ["image", `an image in the format ${formatOf(image)}`];
  return [kind, fault ? "unreadable" : title];
}

/** A folder that holds nothing but one dataset stands for it. */
export async function targetAt(place: Place, context: Context): Promise<Target> {
  const { root, path } = place;
  const above = placeAt(root, parentOf(path));
  const isListed = path === "" || (await root.finder.listing(above.path)).has(baseName(path));
  const named = isListed ? undefined : (await datasetsIn(above)).find((each) => each.place.path === path);
  if (named) return datasetTarget(place, named, context);
  const large = await largeFolder(place, context).catch((error) => unreadableSubject(place, faultOf(error)));
  const subject =
    large ?? (await (isListed ? identifyItem(place, context) : withSubject(place, context, async (found) => found)));
  // A broken model or snapshot still has files to look at.
  const folder =
    subject.folder ?? (subject.fault && (await root.finder.isFolder(path).catch(() => false)) ? place : undefined);
  const [only] = subject.items ? await datasetsIn(subject.place) : [];
  if (only && only.places.length === subject.items?.length)
    return { ...(await datasetTarget(place, only, context)), folder };
  const logs = folder ? await logsIn(folder) : "none";
  const heading = headingOf(place, ...(await nameOf(subject, logs, context)));
  return {
    heading: { ...heading, ...problemOf(subject.fault && faultAt(subject.fault, subject.place)) },
    subject,
    folder,
    logs,
  };
}

/** The paths of a dataset's files, or of what is in a folder with each dataset as one. */
export async function itemPaths({ subject, dataset, folder }: Target): Promise<string[]> {
  if (dataset || !folder) return (dataset?.places ?? []).map(({ path }) => path);
  const holder = subject.items ? subject.place : folder;
  const items = subject.items ?? (await itemsOf(folder, await folder.root.finder.names(folder.path)));
  const datasets = await datasetsIn(holder);
  const owners = new Map(datasets.flatMap(({ place, places }) => places.map(({ path }) => [path, place.path])));
  return [...new Set(items.map(({ path }) => owners.get(path) ?? path))].sort(compareNames);
}

/** Telling a file that has no mark takes a read of all of it. A larger one is told only when it is opened. */
const LARGEST_TOLD = 0x8000000;

/** Tells what an item of a list is. */
export async function itemFacts(place: Place, context: Context): Promise<ItemFacts> {
  const file = await place.root.finder.open(place.path).catch(() => undefined);
  const size = file?.size;
  const isUntold =
    file && file.size > LARGEST_TOLD && !(await byMark(place, fileInput(file, context), context).catch(faultOf));
  if (isUntold) return { kind: "other", title: "a large file (open it to tell what it is)", size };
  const { kind, title, problem } = (await targetAt(place, context)).heading;
  return { kind, title, size, problem };
}

/** The search for logs is short, since it holds up the first view of any folder. */
const SEARCHED_ITEMS = 32;
const SEARCHED_FOLDERS = 16;

/** The settings and notes that lie beside runs. */
const NOTE_NAME = /\.(csv|json|log|md|toml|txt|ya?ml)$/i;

async function holdsLogs({ root: { finder }, path }: Place): Promise<boolean> {
  const folders = [path];
  for (let at = 0; at < Math.min(folders.length, SEARCHED_FOLDERS); at++) {
    const names = await finder.names(folders[at]).catch(faultOf);
    if (isDataError(names)) continue;
    if (names.some(isEventFileName)) return true;
    for (const name of names.slice(0, SEARCHED_ITEMS)) {
      if (await finder.isFolder(childPath(folders[at], name))) folders.push(childPath(folders[at], name));
    }
  }
  return false;
}

/** Whether none, some or most of what is in a folder is logs. */
export async function logsIn(folder: Place): Promise<LogShare> {
  const { root, path } = folder;
  const names = (await root.finder.names(path)).filter((name) => !NOTE_NAME.test(name));
  const found = await mapLimited(names.slice(0, SEARCHED_ITEMS), async (name) => {
    const item = placeAt(root, childPath(path, name));
    return (await root.finder.isFolder(item.path)) ? holdsLogs(item) : isEventFileName(name);
  });
  const count = found.filter(Boolean).length;
  if (2 * count > found.length) return "most";
  return count > 0 || names.some(isEventFileName) ? "some" : "none";
}
