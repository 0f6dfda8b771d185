import { open, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import type { RandomAccessFile } from "../../files/io/source.ts";

/** Copies a pipe to a temporary file, which `use` can read more than once. */
export async function withSpooled(
  name: string,
  chunks: AsyncIterable<Uint8Array>,
  use: (file: RandomAccessFile) => Promise<void>,
): Promise<void> {
  const path = join(tmpdir(), `tfwire-${crypto.randomUUID()}`);
  const handle = await open(path, "wx+", 0o600);
  try {
    // The open file outlives its name, so even a command that is killed leaves nothing behind.
    await rm(path);
    for await (const chunk of chunks) await handle.appendFile(chunk);
    const { size } = await handle.stat();
    await use({
      name,
      size,
      async read(offset, length) {
        const { buffer, bytesRead } = await handle.read(new Uint8Array(length), 0, length, offset);
        return buffer.subarray(0, bytesRead);
      },
    });
  } finally {
    await handle.close();
  }
}
