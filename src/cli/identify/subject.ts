import type { Directory, RandomAccessFile, SnapshotFlavor } from "../../files/index.ts";
import { Event } from "../../messages/index.ts";
import type { Compression } from "../../options/compression.ts";
import type { Codec } from "../../wire/types.ts";
import { plural, withArticle } from "../output/format.ts";
import type { Input } from "./input.ts";
import type { FileMessage } from "./message.ts";
import { typeLabel } from "./type-names.ts";

/** What a path turned out to be. */
export type Subject = { path: string } & (
  | { kind: "records"; input: Input; compression: Compression; codec: Codec | undefined }
  | ({ kind: "message"; size: number } & FileMessage)
  | { kind: "checkpoint"; directory: Directory; prefix: string; version: 1 | 2 }
  | { kind: "savedModel" }
  | { kind: "snapshot"; flavor: SnapshotFlavor }
  | { kind: "memmapped"; file: RandomAccessFile }
  | { kind: "folder"; items: string[] }
  | { kind: "empty" }
  | { kind: "other"; description: string; size: number; rawMessage?: Uint8Array; isImpostor?: boolean }
);

export type SubjectOf<Kind extends Subject["kind"]> = Extract<Subject, { kind: Kind }>;

const FORMAT_NAMES = { binary: "binary", json: "JSON", text: "text format" };
const SNAPSHOT_WRITERS: Record<SnapshotFlavor, string> = {
  legacy: "the legacy SnapshotDataset op",
  snapshot: "Dataset.snapshot",
  saved: "Dataset.save",
  distributed: "distributed_save",
};

/** Says what a subject is, in words that can follow "found". */
export function describe(subject: Subject): string {
  switch (subject.kind) {
    case "records":
      if (subject.codec === Event) return "a TensorBoard event file (a TFRecord file of Event messages)";
      return `a TFRecord file of ${subject.codec ? `${typeLabel(subject.codec)} messages` : "raw bytes"}`;
    case "message":
      return `${withArticle(typeLabel(subject.codec))} in ${FORMAT_NAMES[subject.format]}`;
    case "checkpoint":
      return `a checkpoint in format V${subject.version}`;
    case "savedModel":
      return "a SavedModel";
    case "snapshot":
      return `a tf.data snapshot, written by ${SNAPSHOT_WRITERS[subject.flavor]}`;
    case "memmapped":
      return "a memmapped package";
    case "folder":
      return subject.items.length > 0 ? `a folder of ${plural(subject.items.length, "item")}` : "an empty folder";
    case "empty":
      return "an empty file";
    case "other":
      return subject.description;
  }
}
