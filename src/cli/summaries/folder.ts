import { basename } from "node:path";
import { Event } from "../../messages/index.ts";
import type { Context } from "../context.ts";
import { withFlagNames } from "../errors.ts";
import { describe, type SubjectOf } from "../identify/subject.ts";
import { tryItem } from "../identify/walk.ts";
import type { Row } from "../output/cells.ts";
import { shellWord } from "../output/format.ts";
import type { Summary } from "../output/report.ts";

const SHOWN_ITEMS = 40;

export async function folderSummary({ path, items }: SubjectOf<"folder">, context: Context): Promise<Summary> {
  const { all, json } = context.options;
  const rows: Row[] = [];
  let [sample, hasEvents] = [items[0], false];
  for (const [at, item] of items.entries()) {
    // Telling what an item is can take a read of all of it, so those that will not be shown are left alone.
    const found = all || json || at < SHOWN_ITEMS + 2 ? await tryItem(item, context) : undefined;
    const is =
      found?.kind === "unreadable" ? `unreadable: ${withFlagNames(found.fault.message)}` : found && describe(found);
    rows.push({ name: basename(item), kind: found && { json: found.kind, text: "" }, is });
    if (found?.kind === "savedModel" || found?.kind === "checkpoint") sample = item;
    hasEvents ||= found?.kind === "records" && found.codec === Event;
  }
  return {
    tables: [{ name: "items", rows, shown: SHOWN_ITEMS }],
    next: [...(sample ? [`inspect ${shellWord(sample)}`] : []), ...(hasEvents ? [`scalars ${shellWord(path)}`] : [])],
  };
}
