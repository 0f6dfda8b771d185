import type { Compression } from "../../options/compression.ts";
import { FileError } from "../file-error.ts";
import type { AbortOptions } from "../io/abort.ts";
import type { WritableDirectory } from "../io/writable-directory.ts";
import type { Supply } from "./channel.ts";
import type { ElementEncoder } from "./element-encoder.ts";
import { METADATA_FILE } from "./names.ts";

/** What both flavors of `saveSnapshot` write from. */
export interface SaveJob extends AbortOptions {
  directory: WritableDirectory;
  elements: Supply<Uint8Array[]>;
  encoder: ElementEncoder;
  compression: Compression;
}

/** Throws the error for a snapshot that is in the way. */
export function refuseToReplace(): never {
  const reason =
    "expected no snapshot here, found one: a distributed snapshot can neither replace nor be replaced in one step";
  throw new FileError("EXISTS", reason, { file: METADATA_FILE });
}
