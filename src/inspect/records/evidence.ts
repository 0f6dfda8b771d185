// Which files of a folder should hold records, going by their names and their neighbours.
import { FileError } from "../../files/file-error.ts";
import { lostShards, type ShardSet, shardSets } from "../../files/shards/names.ts";
import type { Context } from "../context.ts";
import { faultOf, isDataError } from "../faults.ts";
import type { Evidence, Folder, Subject } from "../format.ts";
import { fileInput } from "../places/input.ts";
import type { Place } from "../places/place.ts";
import { countText } from "../report/wording.ts";
import { recordCompression } from "./detect.ts";
import { entryFor } from "./tally.ts";

/** Such as `a.tfrecord`, `a.tfrecords-00001-of-00002.gz` and `data_tfrecord-7`, but not `a.tfrecord.md5`. */
const RECORDS_NAME = /(\.(tfrecords?|tfrec|records?)|[_-]tfrecords?)([._-]\d+(-of-\d+)?)?(\.(gz|gzip|zlib))?$/i;
/** It ends in the name of a host, which may look like any ending, so those of files about it have to be listed. */
const EVENTS_NAME = /(^|\.)tfevents($|\.\d)/;
const ABOUT_EVENTS = /\.(json|jsonl|csv|tsv|txt|log|png|html|zip|tar|tgz|gz|crc|md5|sha\d+|lock|sagemaker-\w+)$/i;
/** A name may claim any count, so only this many of a set's lost shards are named. */
export const NAMED_LOSSES = 100;

export function hasEventsName(name: string): boolean {
  return EVENTS_NAME.test(name) && !ABOUT_EVENTS.test(name);
}

export function hasRecordsName(name: string): boolean {
  return RECORDS_NAME.test(name) || hasEventsName(name);
}

/** Files whose names differ only in their numbers are of one kind. */
export function familyOf(name: string): string {
  return name.replace(/\d+/g, "0");
}

export async function holdsRecords(place: Place, context: Context): Promise<boolean> {
  const found = await place.look(context.limits).catch(faultOf);
  if (isDataError(found) || found?.is !== "file") return false;
  return (await recordCompression(fileInput(place.path, found.file, context), context)) !== undefined;
}

/** One name such as `fold-1-of-5` may be a whole dataset. Shards are padded with zeros, or come together. */
export function isSet({ names, width }: ShardSet): boolean {
  return names.size > 1 || width > 2;
}

export function* lossesOf(set: ShardSet, folder: Place): Generator<FileError> {
  const expected = `expected one of ${countText(set.count)} shards`;
  let named = 0;
  for (const name of lostShards(set)) {
    const isLast = ++named === NAMED_LOSSES;
    const rest = isLast ? set.count - set.names.size - named : 0;
    const reason = `${expected}, found no such file${rest > 0 ? ` (and ${countText(rest)} more are lost)` : ""}`;
    yield new FileError("NOT_FOUND", reason, { file: folder.child(name).path });
    if (isLast) return;
  }
}

export function recordEvidence(folder: Folder, context: Context): Required<Evidence> {
  const verdicts = new Map<string, Promise<boolean>>();
  let families: Map<string, Place[]> | undefined;

  async function hasRecords(family: string): Promise<boolean> {
    if (!families) {
      families = new Map();
      for (const item of await folder.items()) entryFor(families, familyOf(item.name), (): Place[] => []).push(item);
    }
    for (const member of families.get(family) ?? []) if (await holdsRecords(member, context)) return true;
    return false;
  }

  async function shouldHoldRecords(name: string): Promise<boolean> {
    return hasRecordsName(name) || entryFor(verdicts, familyOf(name), () => hasRecords(familyOf(name)));
  }

  return {
    async expected({ place, foreign, message, fault, onlyItemOf }: Subject) {
      // The only item of an inner folder answers to its own name, not to the neighbours of that folder.
      const isOwn = !onlyItemOf || onlyItemOf === folder;
      const isElse = (foreign && foreign !== "device") || message || fault;
      if (!isElse) return undefined;
      return (isOwn ? await shouldHoldRecords(place.name) : hasRecordsName(place.name)) ? "a TFRecord file" : undefined;
    },
    async *losses() {
      for (const set of shardSets((await folder.items()).map(({ name }) => name))) {
        const [name] = set.names.values();
        if (isSet(set) && (await shouldHoldRecords(name))) yield* lossesOf(set, folder.place);
      }
    },
  };
}
