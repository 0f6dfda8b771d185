// Reads the metadata and the names of one version of a snapshot, which a writer may be replacing.
import { sameBytes } from "../../wire/bytes.ts";
import { joinPath } from "../io/paths.ts";
import type { SearchedDirectory } from "../io/search.ts";
import { blameReplacement, currentBytes, replaced, type VersionCheck } from "../io/versions.ts";
import { distributedLayout, isDistributedMetadata } from "./distributed-layout.ts";
import type { Layout } from "./layout.ts";
import { decodeMetadata } from "./metadata.ts";
import { METADATA_FILE, STAGING_FOLDER } from "./names.ts";
import { type RunOptions, runLayout } from "./run-layout.ts";

/** A layout, and the check that its files are still those of that version. */
export interface FoundLayout {
  layout: Layout;
  checkVersion: VersionCheck;
}

/** A pending snapshot that has been finished since is still the same one. */
function isFinishedFrom(opened: Uint8Array, current: Uint8Array, folder: string): boolean {
  if (isDistributedMetadata(opened) || isDistributedMetadata(current)) return false;
  const [before, now] = [opened, current].map((bytes) => decodeMetadata(bytes, folder));
  return !before.finalized && before.runId === now.runId && before.creationTimestamp === now.creationTimestamp;
}

/** The whole snapshot that waits to be copied over the one in this folder, if there is one. */
async function findStaged(
  directory: SearchedDirectory,
  folder: string,
  options: RunOptions,
): Promise<FoundLayout | undefined> {
  const staging = joinPath(folder, STAGING_FOLDER);
  const bytes = await currentBytes(directory, joinPath(staging, METADATA_FILE), options);
  return bytes && decodeMetadata(bytes, staging).finalized ? layoutFrom(directory, staging, bytes, options) : undefined;
}

async function layoutFrom(
  directory: SearchedDirectory,
  folder: string,
  bytes: Uint8Array,
  options: RunOptions,
): Promise<FoundLayout> {
  const file = joinPath(folder, METADATA_FILE);
  const checker =
    (mayFinish: boolean): VersionCheck =>
    async (checking) => {
      const current = await currentBytes(directory, file, checking);
      const isSame = current && (sameBytes(current, bytes) || (mayFinish && isFinishedFrom(bytes, current, folder)));
      if (!isSame) throw replaced("snapshot", file);
    };
  const metadata = isDistributedMetadata(bytes) ? undefined : decodeMetadata(bytes, folder);
  const staged = metadata && !metadata.finalized && (await findStaged(directory, folder, options));
  if (staged) return staged;
  const finding = metadata
    ? runLayout(directory, folder, metadata, options)
    : distributedLayout(directory, folder, bytes, options);
  const layout = await finding.catch((error) => blameReplacement(error, checker(false), options));
  await checker(false)(options);
  return { layout, checkVersion: checker(true) };
}

/** Resolves to undefined if the folder holds no snapshot. Throws `CHANGED` if it was replaced meanwhile. */
export async function findLayout(
  directory: SearchedDirectory,
  folder: string,
  options: RunOptions,
): Promise<FoundLayout | undefined> {
  const bytes = await currentBytes(directory, joinPath(folder, METADATA_FILE), options);
  return bytes && layoutFrom(directory, folder, bytes, options);
}
