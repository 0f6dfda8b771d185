import { randomUUID } from "node:crypto";
import { open, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { FileError } from "../files/file-error.ts";
import { sourceChunks } from "../files/io/chunks.ts";
import type { RandomAccessFile } from "../files/io/source.ts";
import { onDisk } from "../fs/disk.ts";
import { wrongKind } from "../inspect/format.ts";
import type { Place } from "../inspect/places/place.ts";
import { sizeText } from "../inspect/report/wording.ts";
import type { Terminal } from "./terminal.ts";

/** Gives `use` a file that can be read twice. A pipe is first copied to the disk, so that memory stays flat. */
export async function withRereadable(
  place: Place,
  terminal: Terminal,
  use: (file: RandomAccessFile) => Promise<void>,
): Promise<void> {
  const found = await place.look({});
  if (!found) throw new FileError("NOT_FOUND", "no such file", { file: place.path });
  if (found.is === "folder") throw wrongKind("a file", { title: "a folder" });
  if (found.is === "file") return use(found.file);

  const path = join(tmpdir(), `tfwire-${randomUUID()}`);
  const handle = await onDisk(path, open(path, "wx+", 0o600));
  try {
    // Without a name, the copy goes when the process does, however that ends.
    await rm(path);
    let size = 0;
    for await (const chunk of sourceChunks(found.open())) {
      await onDisk(path, handle.writeFile(chunk));
      size += chunk.length;
      terminal.progress(() => `reading ${found.name}: ${sizeText(size)}`);
    }
    async function read(offset: number, length: number): Promise<Uint8Array> {
      const { buffer, bytesRead } = await handle.read(new Uint8Array(length), 0, length, offset);
      return buffer.subarray(0, bytesRead);
    }
    await use({ name: found.name, size, read });
  } finally {
    await handle.close();
  }
}
