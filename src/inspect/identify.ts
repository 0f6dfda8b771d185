// Tells what is at a place. The surest and cheapest signs come first.

import { STATE_FILE } from "../files/checkpoint/state.ts";
import { isTable } from "../files/checkpoint/table.ts";
import { isGzip } from "../files/compression/gzip.ts";
import { FileError, hasCode, notFound } from "../files/file-error.ts";
import { type CheckpointFiles, checkpointPrefixes, findAtPath, prefixOf } from "../files/find/checkpoints.ts";
import { DATA_SHARD, hasRecordsName, parseShardName } from "../files/find/names.ts";
import { findWeightFiles, isWeightIndex, readWeightIndex, weightFilesIn } from "../files/find/safetensors.ts";
import { sourceChunks } from "../files/io/byte-queue.ts";
import { mapLimited } from "../files/io/concurrency.ts";
import { cannotList } from "../files/io/directory.ts";
import { baseName, childPath, parentOf } from "../files/io/paths.ts";
import { randomAccess, readAll, readUpTo } from "../files/io/source.ts";
import { isText, isWebPage } from "../files/look-alikes.ts";
import { isMemmapped } from "../files/memmapped/open.ts";
import { holdsRecordHeader, recordCompression } from "../files/records/scan.ts";
import { startsLikeSafetensors } from "../files/safetensors/header.ts";
import { MAX_MESSAGE_BYTES } from "../wire/constants.ts";
import {
  checkpointAt,
  checkpointIn,
  checkpointSubject,
  loneTable,
  noneIfIncomplete,
  stateFault,
} from "./checkpoint.ts";
import type { Context } from "./context.ts";
import { faultOf, isDataError, wrongKind } from "./faults.ts";
import { memmappedFile } from "./memmapped.ts";
import { isProtobuf } from "./messages/fields.ts";
import { messageFile } from "./messages/message.ts";
import {
  emptySubject,
  FOREIGN_HEAD_BYTES,
  foreignFile,
  otherSubject,
  oversizedSubject,
  rawSubject,
  unknownSubject,
  unreadableSubject,
} from "./other.ts";
import { fileInput, type Input, type Place, placeAt, streamInput } from "./place.ts";
import { recordsFile } from "./records/file.ts";
import { safetensorsFile, safetensorsSet } from "./safetensors.ts";
import { savedModelIn } from "./saved-model.ts";
import { cacheIn, snapshotIn } from "./snapshot.ts";
import { headingOf, type Subject, type Weights } from "./subject.ts";
import { plural } from "./wording.ts";

/** Folders that hold only a folder are looked through this far, since a link may lead back up. */
export const DEEPEST_ONLY_ITEM = 8;

const WEB_PAGE_BYTES = 512;

/** A checkpoint's data is bare bytes, which could look like anything. Only its name and the index beside it tell. */
async function byName(place: Place, input: Input, context: Context): Promise<Subject | undefined> {
  if (isWeightIndex(place.path) && !place.source && !context.from) {
    return safetensorsSet(place, await readWeightIndex(place.root.finder, place.path), context);
  }
  if (!DATA_SHARD.test(place.path)) return undefined;
  const owner = await checkpointAt(place, context).catch(noneIfIncomplete);
  return (
    owner ?? otherSubject(place, { title: "a checkpoint's data without its .index file" }, (await input.file()).size)
  );
}

/** By a few bytes at either end. */
export async function byMark(place: Place, input: Input, context: Context): Promise<Subject | undefined> {
  const { limits } = context;
  const compression = await recordCompression(input.peek(), limits);
  if (compression !== undefined) return recordsFile(place, input, compression, context);
  const file = await input.file();
  if (file.size === 0) return emptySubject(place);
  const head = (await readUpTo(file, 0, FOREIGN_HEAD_BYTES, limits)).slice();
  if (startsLikeSafetensors(head)) return safetensorsFile(place, file, context);
  const foreign = foreignFile(head, place.path);
  if (foreign) return otherSubject(place, foreign, file.size);
  if (await isTable(file, limits)) {
    const named = prefixOf(place.path) !== place.path && (await checkpointAt(place, context).catch(noneIfIncomplete));
    return named || loneTable(place, file, context);
  }
  return (await isMemmapped(file, limits)) ? memmappedFile(place, file, context) : undefined;
}

/** For a file with damage just where its mark should be. */
async function asDamaged(
  place: Place,
  input: Input,
  bytes: Uint8Array,
  context: Context,
): Promise<Subject | undefined> {
  if (holdsRecordHeader(bytes)) return recordsFile(place, input, "", context);
  if (!place.path.endsWith(".index") || isText(bytes)) return undefined;
  const { finder } = place.root;
  const folder = parentOf(place.path);
  const names = new Set([...(await finder.names(folder)), baseName(place.path)]);
  const prefixes = await checkpointPrefixes(finder.directory, folder, [...names], context.limits);
  return prefixes.includes(prefixOf(place.path)) ? checkpointAt(place, context) : undefined;
}

async function identifyFile(place: Place, input: Input, context: Context): Promise<Subject> {
  const marked =
    (await byName(place, input, context)) ?? (context.from ? undefined : await byMark(place, input, context));
  if (marked) return marked;
  const file = await input.file();
  if (file.size > MAX_MESSAGE_BYTES) return oversizedSubject(place, file.size);
  const bytes = await readAll(file, context.limits);
  if (context.isRaw && isProtobuf(bytes, context.limits)) return rawSubject(place, bytes);
  // No message starts so, and whoever named a type should hear why it is none.
  const message = isGzip(bytes) ? undefined : messageFile(place, bytes, context);
  return message ?? (await asDamaged(place, input, bytes, context)) ?? unknownSubject(place, bytes, context);
}

/** What is in a folder, with the files of a checkpoint as one item, and those of a safetensors index too. */
export async function itemsOf({ root, path }: Place, names: readonly string[]): Promise<Place[]> {
  const { finder } = root;
  const all = new Set([...names, ...(await finder.names(path))]);
  const prefixes = new Set((await checkpointPrefixes(finder.directory, path, names, finder.settings)).map(baseName));
  const indexes = await mapLimited(names.filter(isWeightIndex), (name) =>
    readWeightIndex(finder, childPath(path, name)).catch(faultOf),
  );
  const isIndexed = (name: string): boolean =>
    indexes.some((index) => !isDataError(index) && index.files.has(childPath(path, name)));

  function itemOf(name: string): string {
    const prefix = prefixOf(name);
    if (!prefixes.has(prefix)) return name;
    // A file or a folder that has the prefix as its name is an item of its own.
    return name !== prefix && all.has(prefix) && all.has(`${prefix}.index`) ? `${prefix}.index` : prefix;
  }
  return Array.from(new Set(names.filter((name) => !isIndexed(name)).map(itemOf)), (name) =>
    placeAt(root, childPath(path, name)),
  );
}

/** A training run's folder holds logs and graphs beside its checkpoint, and a model's holds JSON beside its safetensors. */
async function weightsIn(folder: Place, title: string, context: Context): Promise<Weights> {
  const { finder } = folder.root;
  const checkpoint = await checkpointIn(folder, context);
  const hasSafetensors = (await weightFilesIn(finder, folder.path)).length > 0;
  const subject =
    checkpoint ??
    (hasSafetensors ? safetensorsSet(folder, await findWeightFiles(finder, folder.path), context) : undefined);
  if (subject?.weights) return subject.weights();
  throw wrongKind("named tensors, as in a checkpoint", { title });
}

/** A folder that is of no format itself. */
export function folderSubject(place: Place, items: Place[], context: Context): Subject {
  const title = items.length > 0 ? `a folder of ${plural(items.length, "item")}` : "an empty folder";
  const heading = headingOf(place, "folder", title);
  return {
    ...heading,
    place,
    items,
    summarise: async () => ({ ...heading, items: items.map(({ path }) => ({ name: baseName(path) })) }),
    verify: async () => {},
    weights: () => weightsIn(place, title, context),
  };
}

/** A folder that holds nothing but checkpoints stands for the latest. */
async function checkpointFolder(
  place: Place,
  names: readonly string[],
  context: Context,
): Promise<Subject | undefined> {
  const { finder } = place.root;
  if (!finder.canList) return checkpointIn(place, context);
  if (!names.every((name) => name === STATE_FILE || name.endsWith(".meta") || prefixOf(name) !== name))
    return undefined;
  // A ruined `checkpoint` file says nothing against the checkpoints, so they stay items of a folder.
  return (await stateFault(place, context)) ? undefined : checkpointIn(place, context).catch(noneIfIncomplete);
}

/** Undefined where a directory that cannot list has none of the files that mark a folder. */
async function identifyFolder(place: Place, context: Context, depth: number): Promise<Subject | undefined> {
  const { finder } = place.root;
  const names = await finder.names(place.path);
  const known =
    (await savedModelIn(place, context)) ??
    (await snapshotIn(place, context)) ??
    (await cacheIn(place, context)) ??
    (await checkpointFolder(place, names, context));
  if (!finder.canList) {
    const [weights] = known ? [] : await weightFilesIn(finder, place.path);
    return weights ? safetensorsSet(place, weights, context) : known;
  }
  const items = known ? [] : await itemsOf(place, names);
  // A folder with one thing in it stands for that thing, unless that is what is left of a set.
  const isOneThing =
    items.length === 1 && depth < DEEPEST_ONLY_ITEM && (parseShardName(baseName(items[0].path))?.count ?? 1) === 1;
  const subject =
    known ?? (isOneThing ? await identifyItem(items[0], context, depth + 1) : folderSubject(place, items, context));
  return { ...subject, folder: place };
}

/** Undefined if there is nothing at the place. */
async function identify(place: Place, context: Context, depth = 0): Promise<Subject | undefined> {
  const { root, path, source } = place;
  const { finder } = root;
  const file = source ? randomAccess(source) : await finder.open(path);
  // A server may answer a folder's name with a page that lists it.
  const mayBeListing =
    file && !source && !finder.canList && isWebPage(await readUpTo(file, 0, WEB_PAGE_BYTES, context.limits), null);
  if (file && !mayBeListing) return identifyFile(place, fileInput(file, context), context);
  const folder = (!finder.canList || (await finder.isFolder(path))) && (await identifyFolder(place, context, depth));
  if (folder) return folder;
  const files =
    path === ""
      ? undefined
      : await findAtPath(finder.directory, path, context.limits).catch((error) => noneIfShards(error, place));
  // The shards of a dataset are named as those of a checkpoint in format V1 are.
  if (files && (files.version === 2 || (await hasTable(files, place)))) return checkpointSubject(place, files, context);
  return file && identifyFile(place, fileInput(file, context), context);
}

/** For `catch`: a set that lacks a file is a checkpoint's fault only if its others are tables. */
async function noneIfShards(error: unknown, { root: { finder }, path }: Place): Promise<undefined> {
  const prefixes = await checkpointPrefixes(
    finder.directory,
    parentOf(path),
    (await finder.names(parentOf(path))).filter((name) => prefixOf(name) === baseName(path)),
    finder.settings,
  );
  if (prefixes.length > 0 || !hasCode(error, "NOT_FOUND")) throw error;
  return undefined;
}

async function hasTable({ tables }: CheckpointFiles, { root: { finder } }: Place): Promise<boolean> {
  for (const table of tables) if (await isTable(table, finder.settings)) return true;
  return false;
}

/** Tells what is at a place that we came across. A broken one is `unreadable`, so that it does not hide the others. */
export async function identifyItem(place: Place, context: Context, depth = 0): Promise<Subject> {
  context.onProgress?.({ file: place.label });
  try {
    const { finder } = place.root;
    const subject = await identify(place, context, depth);
    if (subject) return subject;
    const entry = (await finder.listing(parentOf(place.path))).get(baseName(place.path));
    // A directory without `entries` lists an empty folder as it does a pipe.
    if (!entry && !hasRecordsName(place.path)) return folderSubject(place, [], context);
    // Reading a pipe or a device that we only came across could wait forever.
    const isDevice = entry?.kind === "other" && !hasRecordsName(place.path);
    if (isDevice) return otherSubject(place, { title: "a pipe, a device or a broken link", foreign: "device" }, 0);
    throw notFound(place.path);
  } catch (error) {
    return unreadableSubject(place, faultOf(error));
  }
}

/** Whether a place has a file, a folder or a checkpoint. Otherwise its path may still be a dataset's name. */
export async function exists(place: Place, context: Context): Promise<boolean> {
  const { finder } = place.root;
  if (place.source || (await finder.open(place.path)) || (await finder.isFolder(place.path))) return true;
  return (await identify(place, context).catch(faultOf)) !== undefined;
}

/** Tells what is at the place that the user named, and lets go of it after `use`. It may be `unreadable`. */
export async function withSubject<T>(
  place: Place,
  context: Context,
  use: (subject: Subject) => Promise<T>,
): Promise<T> {
  const unreadable = (error: unknown): Subject => unreadableSubject(place, faultOf(error));
  const { source, path, root } = place;
  if (!source || randomAccess(source)) {
    const subject = await identify(place, context).catch(unreadable);
    if (subject) return use(subject);
    const reason = root.finder.canList
      ? "no such file, folder or checkpoint"
      : "expected a file, a model or a checkpoint, found none (HTTP cannot list a folder)";
    const lack =
      root.finder.canList || path !== ""
        ? new FileError("NOT_FOUND", reason, { file: path })
        : cannotList(path, "a model or a checkpoint, or ");
    return use(unreadable(root.finder.directory.denials.get(path) ?? lack));
  }
  const chunks = sourceChunks(source, context.limits);
  try {
    return await use(await identifyFile(place, streamInput(place.label, chunks, context), context).catch(unreadable));
  } finally {
    await chunks.return(undefined);
  }
}
