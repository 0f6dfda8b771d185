import type { FileHandle } from "node:fs/promises";
import { blocksOf, inBackground } from "./blocks.ts";
import { onDisk } from "./disk.ts";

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
    await handle.datasync();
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
