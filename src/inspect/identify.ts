import { FileError } from "../files/file-error.ts";
import { sourceChunks } from "../files/io/chunks.ts";
import { listFolder } from "../files/io/directory.ts";
import { readAll } from "../files/io/source.ts";
import { MAX_MESSAGE_BYTES } from "../wire/constants.ts";
import type { Context } from "./context.ts";
import { faultOf } from "./faults.ts";
import type { Candidate, Detected, Folder, Format, Subject } from "./format.ts";
import { folderSubject } from "./formats/folder.ts";
import { FORMATS } from "./formats/index.ts";
import { deviceSubject, oversizedSubject, unknownSubject, unreadableSubject } from "./formats/other.ts";
import { fileInput, streamInput } from "./places/input.ts";
import type { Found, Place } from "./places/place.ts";

async function firstFormat(detect: (format: Format) => Detected | undefined): Detected {
  for (const format of FORMATS) {
    const subject = await detect(format);
    if (subject) return subject;
  }
  return undefined;
}

async function identifyFile(file: Candidate, context: Context): Promise<Subject> {
  const marked =
    (await firstFormat((format) => format.byName?.(file, context))) ??
    (context.from ? undefined : await firstFormat((format) => format.byMark?.(file, context)));
  if (marked) return marked;
  const whole = await file.input.file();
  if (whole.size > MAX_MESSAGE_BYTES) return oversizedSubject(file.place, whole.size, context);
  const bytes = await readAll(whole, context.limits);
  return (
    (await firstFormat((format) => format.byContent?.(file, bytes, context))) ??
    (await firstFormat((format) => format.asDamaged?.(file, bytes, context))) ??
    unknownSubject(file.place, bytes, context)
  );
}

function once<T>(make: () => T): () => T {
  let value: T | undefined;
  return () => (value ??= make());
}

function openFolder(place: Place, id: string | undefined, context: Context): Folder {
  const folder: Folder = {
    place,
    id,
    names: once(() => listFolder(place.directory, "", context.limits)),
    items: once(async () => {
      let names = await folder.names();
      for (const format of FORMATS) {
        const groups = await format.groups?.(folder, context);
        if (groups) names = names.map((name) => groups.get(name) ?? name);
      }
      return Array.from(new Set(names), (name) => place.child(name));
    }),
    identify: (item) => identifyItem(item, context),
    evidence: once(() => FORMATS.flatMap((format) => format.evidence?.(folder, context) ?? [])),
  };
  return folder;
}

async function identifyFolder(folder: Folder, context: Context): Promise<Subject> {
  const known = await firstFormat((format) => format.byListing?.(folder, context));
  if (known) return known;
  const items = await folder.items();
  // A folder with one thing in it stands for that thing.
  if (items.length === 1) return { onlyItemOf: folder, ...(await folder.identify(items[0])) };
  return folderSubject(folder, items, context);
}

async function identifyFound(place: Place, found: Found | undefined, context: Context): Promise<Subject> {
  if (found?.is === "folder") return identifyFolder(openFolder(place, found.id, context), context);
  if (found?.is === "file") return identifyFile({ place, input: fileInput(place.path, found.file, context) }, context);
  // Reading a pipe or a device that we only came across could wait forever.
  if (found) return deviceSubject(place, context);
  const prefixed = await firstFormat((format) => format.byPrefix?.(place, context));
  if (prefixed) return prefixed;
  throw new FileError("NOT_FOUND", "no such file, folder or checkpoint", { file: place.path });
}

/** Tells what is at a place that we came across. A broken one is `unreadable`, so that it does not hide the others. */
export async function identifyItem(place: Place, context: Context): Promise<Subject> {
  context.progress?.(() => place.path);
  try {
    return await identifyFound(place, await place.look(context.limits), context);
  } catch (error) {
    return unreadableSubject(place, faultOf(error));
  }
}

/** Tells what is at the place that the user named, and lets go of it after `use`. It may be `unreadable`. */
export async function withSubject<T>(
  place: Place,
  context: Context,
  use: (subject: Subject) => Promise<T>,
): Promise<T> {
  const unreadable = (error: unknown) => unreadableSubject(place, faultOf(error));
  const found = await place.look(context.limits);
  if (found?.is !== "stream") return use(await identifyFound(place, found, context).catch(unreadable));
  const chunks = sourceChunks(found.open(), context.limits);
  try {
    const input = streamInput(found.name, chunks, context);
    return await use(await identifyFile({ place, input }, context).catch(unreadable));
  } finally {
    await chunks.return(undefined);
  }
}
