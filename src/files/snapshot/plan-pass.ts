// Decides what a pass of `snapshotDataset` does, and claims the snapshot for one that writes.
import type { SnapshotDatasetSettings } from "../../graph/snapshot-dataset-options.ts";
import type { SnapshotMetadataRecord } from "../../messages/data/snapshot.ts";
import type { AbortOptions } from "../io/abort.ts";
import { Claim, conflict, pause, type Watched } from "../io/claim.ts";
import type { AnyDirectory } from "../io/directory.ts";
import { joinPath } from "../io/paths.ts";
import { search } from "../io/search.ts";
import { checkWritable, type WritableDirectory } from "../io/writable-directory.ts";
import { findMetadata } from "./metadata.ts";
import { METADATA_FILE, STAGING_FOLDER } from "./names.ts";

/** What the metadata of a named snapshot says, along with that of a replacement in its staging folder. */
export interface CacheState {
  home: SnapshotMetadataRecord | undefined;
  /** Whether there is a whole version to read, in either place. */
  hasVersion: boolean;
  /** When each unfinished writer began, in seconds since 1970. */
  pendingSince: number[];
}

/** What a pass does. One that writes has to release its claim. */
export type Plan = "read" | "passthrough" | { claim: Claim; state: CacheState };

/** The pause in which a writer that has just got the lock marks the snapshot as its own. It is the longest. */
const MARKING_PAUSE = 8;

async function stateOf(
  directory: AnyDirectory,
  folder: string,
  { mode }: SnapshotDatasetSettings,
  options: AbortOptions,
): Promise<CacheState> {
  const home = await findMetadata(directory, folder, options);
  const matters = home && (!home.finalized || mode === "write");
  const staged = matters ? await findMetadata(directory, joinPath(folder, STAGING_FOLDER), options) : undefined;
  const pending = [home, staged].flatMap((each) =>
    each && !each.finalized ? Number(each.creationTimestamp) / 1e6 : [],
  );
  return { home, hasVersion: !!(home?.finalized || staged?.finalized), pendingSince: pending };
}

function isAwaited({ pendingSince }: CacheState, settings: SnapshotDatasetSettings): boolean {
  return pendingSince.some((since) => Date.now() / 1e3 - since < settings.pendingSnapshotExpirySeconds);
}

function chooseAction(state: CacheState, settings: SnapshotDatasetSettings): "read" | "write" | "passthrough" {
  if (settings.mode !== "auto") return settings.mode;
  return state.hasVersion ? "read" : isAwaited(state, settings) ? "passthrough" : "write";
}

/** A pass that was dropped midway keeps its lock while its process lives, so an expired one loses it. */
async function claimUnlessAwaited(
  directory: WritableDirectory,
  folder: string,
  settings: SnapshotDatasetSettings,
  options: AbortOptions,
): Promise<Claim | undefined> {
  const watched: Watched = [joinPath(folder, METADATA_FILE), joinPath(folder, STAGING_FOLDER, METADATA_FILE)];
  async function hasExpired(): Promise<boolean> {
    const state = await stateOf(directory, folder, settings, options);
    return state.pendingSince.length > 0 && !isAwaited(state, settings);
  }
  const claim = await Claim.take(directory, watched, options);
  if (claim || !(await hasExpired())) return claim;
  await pause(MARKING_PAUSE, options);
  return (await hasExpired()) ? Claim.take(directory, watched, { ...options, steal: true }) : undefined;
}

/** Follows the op's table of modes, except that no mode writes over a writer that is known to be at work. */
export async function planPass(
  directory: AnyDirectory,
  folder: string,
  settings: SnapshotDatasetSettings,
  options: AbortOptions,
): Promise<Plan> {
  const { mode } = settings;
  if (mode === "read" || mode === "passthrough") return mode;
  const look = (searched: AnyDirectory): Promise<CacheState> => stateOf(searched, folder, settings, options);
  // On a server that can only be read, a 403 may stand for an absent file.
  const first = chooseAction(
    await ("write" in Object(directory) ? look(directory) : search(directory, look)),
    settings,
  );
  if (first !== "write") return first;
  checkWritable(directory);
  const claim = await claimUnlessAwaited(directory, folder, settings, options);
  if (!claim && mode === "write") throw conflict(joinPath(folder, METADATA_FILE));
  if (!claim) return "passthrough";
  let plan: Plan = "passthrough";
  try {
    // Another writer may have begun or ended since the first look.
    const state = await look(directory);
    const action = chooseAction(state, settings);
    plan = action === "write" ? { claim, state } : action;
    return plan;
  } finally {
    if (typeof plan === "string") await claim.release();
  }
}
