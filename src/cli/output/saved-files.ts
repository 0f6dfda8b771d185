// --save-files: binary values as files.

import { createHash } from "node:crypto";
import { mkdirSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { onDiskNow } from "../../fs/errors.ts";
import { CommandError } from "../errors.ts";

/** How files start, read as Latin-1. */
const ENDINGS: Record<string, RegExp> = {
  png: /^\x89PNG/,
  jpg: /^\xff\xd8\xff/,
  gif: /^GIF8/,
  webp: /^RIFF.{4}WEBP/s,
  bmp: /^BM.{4}\0{4}/s,
  tif: /^(II\*\0|MM\0\*)/,
  wav: /^RIFF.{4}WAVE/s,
  flac: /^fLaC/,
  ogg: /^OggS/,
  mp3: /^(ID3|\xff[\xfb\xf3\xf2])/,
  mp4: /^.{4}ftyp(isom|mp4)/s,
  npy: /^\x93NUMPY/,
};

const NAME_DIGITS = 32;

/**
 * Stores a value in a folder, and gives its path. The name is a hash of the content. So nothing in the data steers it,
 * and a file that it replaces had the same bytes.
 */
export function saveValue(folder: string, bytes: Uint8Array): string {
  const head = String.fromCharCode(...bytes.subarray(0, 16));
  const ending = Object.keys(ENDINGS).find((each) => ENDINGS[each].test(head)) ?? "bin";
  const path = join(folder, `${createHash("sha256").update(bytes).digest("hex").slice(0, NAME_DIGITS)}.${ending}`);
  const temporary = join(folder, `.${crypto.randomUUID()}.tmp`);
  try {
    onDiskNow(path, () => {
      mkdirSync(folder, { recursive: true });
      try {
        // Renaming leaves no half of a file, and follows no link that stands at the path.
        writeFileSync(temporary, bytes, { flag: "wx" });
        renameSync(temporary, path);
      } finally {
        rmSync(temporary, { force: true });
      }
    });
  } catch (error) {
    // A full disk is no damage in the records, which --skip-damaged would go on after.
    throw new CommandError((error as Error).message, { cause: error });
  }
  return path;
}
