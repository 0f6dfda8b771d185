import type { Stats } from "node:fs";
import { open } from "node:fs/promises";

/** Below this, freeing a file takes about as long as opening it. */
const LARGE_BYTES = 0x800000;

/**
 * Runs `replace`, which renames a file over an earlier one. The system frees that one as it goes, which took 13 ms for
 * 32 MB. If it is still open, the closing does that instead, and nobody has to wait for it. Windows cannot replace an
 * open file.
 */
export async function freeingLater(
  target: string,
  earlier: Stats | undefined,
  replace: () => Promise<void>,
): Promise<void> {
  const isLarge = earlier?.isFile() && earlier.size >= LARGE_BYTES && process.platform !== "win32";
  const held = isLarge ? await open(target).catch(() => undefined) : undefined;
  try {
    await replace();
  } finally {
    held?.close().catch(() => {});
  }
}
