import { checkpointPrefixes, STATE_FILE } from "../../files/checkpoint/find-checkpoint.ts";
import { openCheckpoint } from "../../files/checkpoint/open-checkpoint.ts";
import { isTable, openTable } from "../../files/checkpoint/table.ts";
import { FileError } from "../../files/file-error.ts";
import { type Directory, findFile } from "../../files/io/directory.ts";
import { baseName } from "../../files/io/paths.ts";
import type { RandomAccessFile } from "../../files/io/source.ts";
import {
  DATA_SHARD,
  isCheckpointFile,
  isOrWasTable,
  type Location,
  locate,
  locateIn,
  noneIfIncomplete,
  prefixesIn,
  stateFault,
  stemOf,
  TABLE_ENDING,
} from "../checkpoints/find.ts";
import { namedVariables, type VariableFacts, variablesSummary, verifyVariables } from "../checkpoints/variables.ts";
import type { Context } from "../context.ts";
import type { Detected, Folder, Format, Subject } from "../format.ts";
import { encodingOf } from "../messages/text-message.ts";
import { restoreNames } from "../places/names.ts";
import type { Place } from "../places/place.ts";
import type { Summary } from "../report/summary.ts";
import type { Heading } from "../report/types.ts";
import { verifyFolder } from "../walk.ts";
import { otherSubject } from "./other.ts";

export interface CheckpointReport extends Heading<"checkpoint">, VariableFacts {
  prefix?: string;
  /** The other checkpoints in its folder. */
  otherPrefixes?: string[];
  dataFiles?: number;
}

/** The usual names of a V1 checkpoint. PyTorch Lightning uses them too. */
const V1_NAME = /\.ckpt(-\d+)?(-\d{5}-of-\d{5})?$/;
/** Version 2's header starts with its number of shards, and version 1's with a message. */
const NUM_SHARDS_TAG = 0x08;

async function summarise(location: Location, path: string, context: Context): Promise<Summary> {
  const { directory, prefix, version, isLone } = location;
  const { limits } = context;
  const summary = await variablesSummary(await openCheckpoint(directory, prefix, limits), path);
  const names = (await directory.list?.("", limits)) ?? [];
  const shards = names.filter((name) => DATA_SHARD.test(name) && name.replace(DATA_SHARD, "") === prefix);
  const others = (await checkpointPrefixes(directory, "", limits)).filter((other) => other !== prefix);
  const lacksData =
    version === 2 && shards.length === 0 && !prefix.includes("/") && (isLone || directory.list !== undefined);
  return {
    ...summary,
    facts: {
      prefix: directory.list && restoreNames(prefix),
      otherPrefixes: others.map(restoreNames),
      dataFiles: shards.length || undefined,
      ...summary.facts,
    },
    notes: lacksData ? ["This is only the index: without its .data files, the values cannot be read."] : summary.notes,
    next: lacksData ? [] : summary.next,
  };
}

function subjectOf(place: Place, location: Location, context: Context): Subject {
  const open = () => openCheckpoint(location.directory, location.prefix, context.limits);
  return {
    kind: "checkpoint",
    place,
    title: `a checkpoint in format V${location.version}`,
    summarise: () => summarise(location, place.path, context),
    verify: async (findings) => verifyVariables(await open(), place.path, findings, context),
    tensors: async () => namedVariables(await open(), context),
  };
}

/** The checkpoint that a prefix or one of its files leads to. */
async function checkpointAt(place: Place, context: Context): Detected {
  const parent = place.parent();
  const location = parent && (await locate(parent.directory, place.name, context));
  return location && subjectOf(place, location, context);
}

/** The latest or only checkpoint in a folder, whatever else is there. */
export async function checkpointAmong({ place }: Folder, context: Context): Detected {
  const location = await locateIn(place, context);
  return location && subjectOf(place, location, context);
}

/** A table under a name that tells nothing, or with no neighbours: a whole V1 checkpoint, or a V2 index. */
async function loneTable(place: Place, file: RandomAccessFile, context: Context): Promise<Subject> {
  const header = await (await openTable(file, context.limits)).get(new Uint8Array(0), context.limits);
  const version = header?.[0] === NUM_SHARDS_TAG ? 2 : 1;
  const name = version === 2 ? "model.index" : "model";
  const directory: Directory = { open: async (wanted) => (wanted === name ? file : undefined) };
  return subjectOf(place, { directory, prefix: "model", version, isLone: true }, context);
}

export const checkpoint: Format<CheckpointReport> = {
  byPrefix: checkpointAt,

  async byListing(folder, context) {
    const { directory } = folder.place;
    if (!directory.list) return checkpointAmong(folder, context);
    if (!(await folder.names()).every(isCheckpointFile)) return undefined;
    // A ruined `checkpoint` file says nothing against the checkpoints, so they stay items of a folder.
    if (await stateFault(folder, context)) return undefined;
    const latest = await checkpointAmong(folder, context).catch(noneIfIncomplete);
    // Files with no name before their endings are not listed.
    if (!latest || (await findFile(directory, ".index", context.limits))) return latest;
    if ((await prefixesIn(folder, context)).size === 0) return undefined;
    // The folder stands for its latest checkpoint, but holds the earlier ones too.
    return { ...latest, verify: (findings) => verifyFolder(folder, findings) };
  },

  // A data shard is bare tensor bytes. Only the index beside it tells.
  async byName({ place, input }, context) {
    if (!DATA_SHARD.test(place.name)) return undefined;
    const owner = await checkpointAt(place, context).catch(noneIfIncomplete);
    if (owner) return owner;
    const { size } = await input.file();
    return otherSubject(place, { title: "a checkpoint's data without its .index file", size }, context);
  },

  async byMark({ place, input }, context) {
    const file = await input.file();
    if (!(await isTable(file, context.limits))) return undefined;
    const named = TABLE_ENDING.test(place.name) && (await checkpointAt(place, context).catch(noneIfIncomplete));
    return named || loneTable(place, file, context);
  },

  async asDamaged({ place }, bytes, context) {
    const parent = place.parent();
    if (!parent || !place.name.endsWith(".index") || encodingOf(bytes) !== "binary") return undefined;
    const names = (await parent.directory.list?.("", context.limits)) ?? [];
    const hasData = names.some((name) => DATA_SHARD.test(name) && stemOf(name) === stemOf(place.name));
    return hasData || (await isOrWasTable(parent, place.name, context)) ? checkpointAt(place, context) : undefined;
  },

  async groups(folder, context) {
    const names = new Set(await folder.names());
    const prefixes = await prefixesIn(folder, context);
    const members = [...names].filter((name) => stemOf(name) !== name && prefixes.has(stemOf(name)));
    // A file or a folder that has the prefix as its name is an item of its own.
    const itemOf = (prefix: string) => (names.has(prefix) && names.has(`${prefix}.index`) ? `${prefix}.index` : prefix);
    return new Map(members.map((name) => [name, itemOf(stemOf(name))]));
  },

  evidence: (folder, context) => ({
    async expected({ place, foreign }) {
      if (!foreign) return undefined;
      if (DATA_SHARD.test(place.name)) return "a whole checkpoint";
      const isOurs =
        foreign === "suspect"
          ? V1_NAME.test(place.name) || place.name.endsWith(".index")
          : V1_NAME.test(place.name) && (await isOrWasTable(folder.place, place.name, context));
      return isOurs ? "a checkpoint" : undefined;
    },
    async *losses() {
      const fault = await stateFault(folder, context);
      // A checkpoint that lacks one of its own files is an item, and reports that itself.
      if (!(fault instanceof FileError && baseName(fault.file ?? "") === STATE_FILE)) return;
      // So does a `checkpoint` file that starts as one should.
      if (!(await folder.identify(folder.place.child(STATE_FILE))).fault) yield fault;
    },
  }),
};
