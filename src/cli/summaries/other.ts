// Files with no structure of their own to go by. The folder around them may still tell what they are for.
import { join, relative, sep } from "node:path";
import { FileError } from "../../files/file-error.ts";
import { MODEL_FILES } from "../../files/saved-model/open-saved-model.ts";
import { METADATA_FILE } from "../../files/snapshot/names.ts";
import { scalarJson } from "../../reflect/json/to-json.ts";
import { toText } from "../../reflect/text/to-text.ts";
import { Empty } from "../../wkt/index.ts";
import { statOf } from "../identify/identify.ts";
import type { SubjectOf } from "../identify/subject.ts";
import { sizeCell } from "../output/cells.ts";
import { shellWord } from "../output/format.ts";
import type { Report, Summary } from "../output/report.ts";

/** The file that marks a folder, a path inside that folder, and what is kept there. */
const ROLES: [markers: readonly string[], inside: RegExp, role: string][] = [
  [MODEL_FILES, /^assets(\.extra)?\//, "an asset of a SavedModel"],
  [MODEL_FILES, /^keras_metadata\.pb$/, "Keras's description of the layers of a SavedModel"],
  [[METADATA_FILE], /(^|\/)DONE$/, "an empty file that marks part of a distributed snapshot as finished"],
  [[METADATA_FILE], /^dataset_def\.proto$/, "the graph of the dataset behind a distributed snapshot"],
  [[METADATA_FILE], /^streams\//, "a worker's bookkeeping for a distributed snapshot"],
  [[METADATA_FILE], /\.snapshot$|^chunks\//, "a data file of a tf.data snapshot"],
];
const MAX_LEVELS = 6;

async function findOwner(path: string): Promise<{ folder: string; role: string } | undefined> {
  for (let level = 1; level <= MAX_LEVELS; level++) {
    const folder = join(path, "../".repeat(level), ".").replace(/[/\\]$/, "");
    const inside = relative(folder, path).replaceAll(sep, "/");
    for (const [markers, , role] of ROLES.filter(([, pattern]) => pattern.test(inside))) {
      for (const marker of markers) if (await statOf(join(folder, marker))) return { folder, role };
    }
  }
  return undefined;
}

function foreignSummary({ path, description, rawMessage }: SubjectOf<"other">): Summary {
  if (!rawMessage) return { problem: new FileError("BAD_FORMAT", `expected a TensorFlow file, found ${description}`) };
  const lines = toText(Empty, Empty.decode(rawMessage), { showUnknown: true }).trimEnd().split("\n");
  return {
    content: { lines, json: { base64: scalarJson(rawMessage) } },
    next: [`decode --type NAME ${shellWord(path)}`],
  };
}

export async function otherSummary(subject: SubjectOf<"other" | "empty">): Promise<Partial<Report>> {
  const isEmpty = subject.kind === "empty";
  const facts = { size: sizeCell(isEmpty ? 0 : subject.size) };
  const owner = isEmpty || !subject.isImpostor ? await findOwner(subject.path) : undefined;
  if (owner) return { kind: "part", title: owner.role, facts, next: [`inspect ${shellWord(owner.folder)}`] };
  if (isEmpty)
    return { facts, notes: ["It may be a TFRecord file with no records, or a write or download that failed."] };
  return { facts, ...foreignSummary(subject) };
}
