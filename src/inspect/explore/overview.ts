// The first look at a path: what it is, and which parts there are to see.

import { isEventFileName } from "../../files/find/names.ts";
import { baseName } from "../../files/io/paths.ts";
import { Event } from "../../messages/index.ts";
import type { Row } from "../cells.ts";
import { type Heading, tidy } from "../report.ts";
import { logsIn, type Target } from "./target.ts";

/** One way to look at what is at a path. `content` is the start of a file of no known format. */
export type Part = "items" | "logs" | "records" | "statistics" | "summary" | "weights" | "message" | "content";

/** What is at a path. */
export interface Overview extends Heading<string> {
  /** The most telling comes first. */
  parts: Part[];
  /** Of a file. */
  size?: number | undefined;
  /** What `inspect` says of a model, a graph or weights. */
  report?: Row | undefined;
  /** The folder or the event file that holds the logs. */
  logPath?: string | undefined;
}

/** To sum up any of these takes a read of all that it holds, or says no more than its parts do. */
function hasReport({ subject, dataset }: Target): boolean {
  return !(dataset || subject.records || subject.snapshot || subject.items || subject.raw || subject.fault);
}

function ownParts({ subject, dataset }: Target, report: Row | undefined): Part[] {
  const { kind, records, snapshot, weights, message, raw, foreign } = subject;
  if (dataset || records || snapshot) return ["records", "statistics"];
  if (kind === "savedModel") return ["summary", "weights", "message"];
  if (message)
    return report && !("content" in report)
      ? ["summary", ...(weights ? ["weights" as const] : []), "message"]
      : ["message"];
  if (weights) return ["weights", "summary"];
  if (raw) return ["message"];
  return kind === "folder" || kind === "empty" || foreign === "device" ? [] : ["content"];
}

/** It reads the start of a dataset and the index of weights, but no more of them. */
export async function overviewOf(target: Target): Promise<Overview> {
  const { heading, subject, dataset, folder } = target;
  const { root, path } = subject.place;
  const summary = hasReport(target) ? tidy(await subject.summarise()) : undefined;
  const file = dataset ? undefined : await root.finder.open(path).catch(() => undefined);
  const parts = ownParts(target, summary && { ...summary }).filter((part) => part !== "content" || file);
  if (folder || dataset) parts.push("items");

  const logs = folder ? await logsIn(folder) : "none";
  const isLogFile =
    !dataset &&
    file &&
    (subject.records?.codec === Event || (subject.kind === "empty" && isEventFileName(baseName(path))));
  if (logs === "most" || isLogFile) parts.unshift("logs");
  else if (logs === "some") parts.push("logs");

  return {
    ...heading,
    title: summary?.title ?? heading.title,
    problem: heading.problem ?? summary?.problem,
    notes: summary?.notes,
    parts,
    size: file?.size,
    report: parts.includes("summary") ? { ...summary } : undefined,
    logPath: logs === "none" ? path : folder?.path,
  };
}
