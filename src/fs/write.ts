// Changes to the disk that have survived a power cut by the time they resolve.
import type { Stats } from "node:fs";
import { type FileHandle, mkdir, open, rename, rm, stat } from "node:fs/promises";
import { dirname, join, resolve } from "node:path";
import { codeOf, onDisk, unlessAbsent } from "./disk.ts";
import { freeingLater } from "./freeing-later.ts";
import { ownedName } from "./owners.ts";
import { writeChunks } from "./write-chunks.ts";

/** How Windows, and some network and FUSE disks, say that they cannot do a thing at all. */
const NOT_OFFERED = ["EACCES", "EBADF", "EINVAL", "EISDIR", "ENOSYS", "ENOTSUP", "EPERM"];

function ifOffered(work: Promise<void>): Promise<void> {
  return work.catch((error) => {
    if (!NOT_OFFERED.includes(codeOf(error))) throw error;
  });
}

/** A name is part of its folder, so syncing the file does not store it. */
function syncFolder(folder: string): Promise<void> {
  return ifOffered(open(folder).then((handle) => handle.sync().finally(() => handle.close())));
}

/** Makes a folder and those above it. */
export async function makeFolder(folder: string): Promise<void> {
  let existing = resolve(folder);
  const parents: string[] = [];
  while (!(await unlessAbsent(existing, stat(existing))) && existing !== dirname(existing)) {
    existing = dirname(existing);
    parents.push(existing);
  }
  await mkdir(folder, { recursive: true });
  for (const parent of parents) await syncFolder(parent);
}

async function copyAccess(handle: FileHandle, { uid, gid, mode }: Stats): Promise<void> {
  // Only root may give a file away, while anyone may keep a group that they are in.
  await handle
    .chown(uid, gid)
    .catch(() => handle.chown(-1, gid))
    .catch(() => {});
  // The mode that a file is made with has passed through the umask.
  await ifOffered(handle.chmod(mode & 0o777));
}

/** Fills a temporary file in the folder `scratch`, and renames it. It gets the permissions of the one it replaces. */
export async function replaceFile(target: string, chunks: AsyncIterable<Uint8Array>, scratch: string): Promise<void> {
  const temporary = join(scratch, ownedName("tmp"));
  await onDisk(target, makeFolder(dirname(target)));
  const earlier = await unlessAbsent(target, stat(target));
  const handle = await onDisk(target, open(temporary, "wx", earlier && earlier.mode & 0o777));
  try {
    try {
      if (earlier) await onDisk(target, copyAccess(handle, earlier));
      await writeChunks(handle, chunks, target);
      // Otherwise a crash could keep the rename and lose the data.
      await onDisk(target, handle.sync());
    } finally {
      await onDisk(target, handle.close());
    }
    const publish = (): Promise<void> => rename(temporary, target).then(() => syncFolder(dirname(target)));
    await onDisk(target, freeingLater(target, earlier, publish));
  } catch (error) {
    await rm(temporary, { force: true }).catch(() => {});
    throw error;
  }
}

/** Adds to the end of a file, which it makes if there is none. */
export async function appendToFile(target: string, bytes: Uint8Array): Promise<void> {
  const handle = await open(target, "a");
  try {
    const { size } = await handle.stat();
    await handle.appendFile(bytes);
    await handle.sync();
    if (size === 0) await syncFolder(dirname(target));
  } finally {
    await handle.close();
  }
}

/** Writers count on their removals being stored in order. */
export async function removeFile(target: string): Promise<void> {
  await rm(target);
  await syncFolder(dirname(target));
}
