// Changes to the disk that have survived a power cut by the time they resolve.

import { closeSync, existsSync, fsyncSync, mkdirSync, openSync, type Stats, writeFileSync } from "node:fs";
import { chmod, chown, type FileHandle, mkdir, open, rename, rm, stat } from "node:fs/promises";
import { dirname, join, resolve } from "node:path";
import { blocksOf } from "../files/io/buffers.ts";
import { sourceChunks } from "../files/io/byte-queue.ts";
import { inBackground } from "../files/io/concurrency.ts";
import { codeOf, onDisk, unlessAbsent } from "./errors.ts";
import { localFile } from "./file.ts";
import { ownedName } from "./owners.ts";

/** How Windows, some network and FUSE disks, and Node's permission model say that they cannot do a thing at all. */
const NOT_OFFERED = ["EACCES", "EBADF", "EINVAL", "EISDIR", "ENOSYS", "ENOTSUP", "EPERM", "ERR_ACCESS_DENIED"];

function unlessNotOffered(error: unknown): void {
  if (!NOT_OFFERED.includes(codeOf(error))) throw error;
}

/** A name is part of its folder, so syncing the file does not store it. */
function syncFolder(folder: string): Promise<void> {
  return open(folder)
    .then((handle) => handle.sync().finally(() => handle.close()))
    .catch(unlessNotOffered);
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

/** By the path, since Node's permission model forbids these calls on a descriptor. */
async function copyAccess(path: string, { uid, gid, mode }: Stats): Promise<void> {
  // Only root may give a file away, while anyone may keep a group that they are in.
  await chown(path, uid, gid)
    .catch(() => chown(path, -1, gid))
    .catch(() => {});
  // The mode that a file is made with has passed through the umask.
  await chmod(path, mode & 0o777).catch(unlessNotOffered);
}

const BLOCK_BYTES = 0x100000;

const BLOCKS_PER_SYNC = 2;

/**
 * Writes each block while the next is made, and has the disk store them as they come, so that the sync at the end
 * finds little left to do.
 */
export async function writeChunks(handle: FileHandle, chunks: AsyncIterable<Uint8Array>, name: string): Promise<void> {
  let writing: Promise<void> | undefined;
  let syncing: Promise<void> | undefined;
  let isSyncing = false;
  let unsynced = 0;

  async function sync(): Promise<void> {
    isSyncing = true;
    unsynced = 0;
    // The system reports a failure to store only once, so after one this is not called again.
    await handle.datasync().catch(unlessNotOffered);
    isSyncing = false;
  }

  async function write(block: Uint8Array): Promise<void> {
    await handle.writeFile(block);
    if (++unsynced >= BLOCKS_PER_SYNC && !isSyncing) syncing = inBackground(onDisk(name, sync()));
  }

  try {
    for await (const block of blocksOf(chunks, BLOCK_BYTES, 1)) {
      await writing;
      writing = inBackground(onDisk(name, write(block)));
    }
    await writing;
    await syncing;
  } finally {
    await Promise.allSettled([writing]);
    await Promise.allSettled([syncing]);
  }
}

/** Below this, freeing a file takes about as long as opening it. */
const LARGE_BYTES = 0x800000;

/**
 * Renames a file. The system frees one that this replaces as it goes, which took 13 ms for 32 MB. If that is still
 * open, the closing does it instead, and nobody has to wait. Windows cannot replace an open file.
 */
async function renameOver(from: string, target: string): Promise<void> {
  const earlier = await unlessAbsent(target, stat(target));
  const isLarge = earlier?.isFile() && earlier.size >= LARGE_BYTES && process.platform !== "win32";
  const held = isLarge ? await open(target).catch(() => undefined) : undefined;
  try {
    await rename(from, target);
    await syncFolder(dirname(target));
  } finally {
    held?.close().catch(() => {});
  }
}

/** Fills a temporary file and renames it. It gets the permissions of the file at `like`, if there is one. */
export async function replaceFile(target: string, chunks: AsyncIterable<Uint8Array>, like: string): Promise<void> {
  const temporary = join(dirname(target), ownedName("tmp"));
  await onDisk(target, makeFolder(dirname(target)));
  const earlier = await unlessAbsent(like, stat(like));
  const handle = await onDisk(target, open(temporary, "wx", earlier && earlier.mode & 0o777));
  try {
    try {
      if (earlier) await onDisk(target, copyAccess(temporary, earlier));
      await writeChunks(handle, chunks, target);
      // Otherwise a crash could keep the rename and lose the data.
      await onDisk(target, handle.sync().catch(unlessNotOffered));
    } finally {
      await onDisk(target, handle.close());
    }
    await onDisk(target, renameOver(temporary, target));
  } catch (error) {
    await rm(temporary, { force: true }).catch(() => {});
    throw error;
  }
}

/** A folder on the way may be a link to another disk. The file is then copied. */
export async function moveFile(from: string, target: string): Promise<void> {
  await makeFolder(dirname(target));
  try {
    await renameOver(from, target);
  } catch (error) {
    if (codeOf(error) !== "EXDEV") throw error;
    await replaceFile(target, sourceChunks(localFile(from)), from);
    await removeFile(from);
  }
}

function syncNow(path: string, flags: string, write?: (descriptor: number) => void): void {
  const descriptor = openSync(path, flags);
  try {
    write?.(descriptor);
    try {
      fsyncSync(descriptor);
    } catch (error) {
      unlessNotOffered(error);
    }
  } finally {
    closeSync(descriptor);
  }
}

/** Adds to the end of a file, or makes it. It needs no event loop, which a training loop may never yield to. */
export function appendNow(target: string, bytes: Uint8Array): void {
  const isNew = !existsSync(target);
  if (isNew) mkdirSync(dirname(target), { recursive: true });
  syncNow(target, "a", (descriptor) => writeFileSync(descriptor, bytes));
  try {
    if (isNew) syncNow(dirname(target), "r");
  } catch (error) {
    unlessNotOffered(error);
  }
}

/** Writers count on their removals being stored in order. */
export async function removeFile(target: string): Promise<void> {
  await rm(target);
  await syncFolder(dirname(target));
}
