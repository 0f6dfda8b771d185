// The first look at a path: what it is, and which parts there are to see.

import { isEventFileName } from "../../files/find/names.ts";
import { baseName } from "../../files/io/paths.ts";
import { Event } from "../../messages/index.ts";
import type { Row } from "../cells.ts";
import { type Heading, tidy } from "../report.ts";
import type { Inspection } from "../subject.ts";
import type { Target } from "./target.ts";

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
  /** It is a folder of no format, and has none so far. */
  mayGetLogs: boolean;
}

function hasReport({ heading, subject, dataset }: Target): boolean {
  // All that a report would say of these is that they are no TensorFlow files.
  if (heading.kind === "image" || (heading.kind === "other" && subject.foreign === "text")) return false;
  // To sum up any of these takes a read of all that it holds, or says no more than its parts do.
  return !(dataset || subject.records || subject.snapshot || subject.items || subject.raw || subject.fault);
}

function ownParts({ subject, dataset }: Target, report: Inspection | undefined): Part[] {
  const { kind, records, snapshot, weights, message, raw } = subject;
  if (dataset || records || snapshot) return ["records", "statistics"];
  if (kind === "folder" || kind === "empty") return [];
  if (kind === "savedModel" || (message && weights)) return ["summary", "weights", "message"];
  // A summary that is only the message's content says nothing that its tree does not.
  if (message) return report && !("content" in report) ? ["summary", "message"] : ["message"];
  if (weights) return ["weights", "summary"];
  return raw ? ["message"] : ["content"];
}

/** It reads the start of a dataset and the index of weights, but no more of them. */
export async function overviewOf(target: Target): Promise<Overview> {
  const { heading, subject, dataset, folder, logs } = target;
  const { root, path } = subject.place;
  const summary = hasReport(target) ? tidy(await subject.summarise()) : undefined;
  const file = dataset ? undefined : await root.finder.open(path).catch(() => undefined);
  const parts = ownParts(target, summary).filter((part) => part !== "content" || file);
  if (folder || dataset) parts.push("items");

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
    size: folder ? undefined : file?.size,
    report: parts.includes("summary") ? { ...summary } : undefined,
    logPath: logs === "none" ? path : folder?.path,
    mayGetLogs: !!folder && !parts.includes("logs") && ["folder", "other", "empty"].includes(heading.kind),
  };
}
