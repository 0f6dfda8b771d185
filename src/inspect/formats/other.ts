// Files that are of none of our formats. The folder around them may still tell what they are for.
import { isGzip } from "../../files/compression/gzip.ts";
import { FileError } from "../../files/file-error.ts";
import { findFile } from "../../files/io/directory.ts";
import { readUpTo } from "../../files/io/source.ts";
import { MODEL_FILES } from "../../files/saved-model/open-saved-model.ts";
import { METADATA_FILE } from "../../files/snapshot/names.ts";
import { ParseError } from "../../reflect/parse-error.ts";
import type { Context } from "../context.ts";
import { type DataError, withFlagNames } from "../faults.ts";
import { FOREIGN_HEAD_BYTES, type Foreign, foreignFile } from "../foreign-files.ts";
import { type Format, type Subject, wrongKind } from "../format.ts";
import { isProtobuf, type RawContent, rawContent, rawFields } from "../messages/raw-fields.ts";
import { encodingOf } from "../messages/text-message.ts";
import type { Place } from "../places/place.ts";
import { sizeCell } from "../report/cells.ts";
import type { Summary } from "../report/summary.ts";
import type { Heading } from "../report/types.ts";
import { pathWord } from "../report/wording.ts";

/** A `part` belongs to a model or a snapshot. Of an `unreadable` one, `problem` says why it could not be told. */
export interface OtherReport extends Heading<"other" | "part" | "empty" | "unreadable"> {
  size?: number;
  content?: RawContent;
}

interface Other extends Partial<Foreign> {
  title: string;
  size: number;
  /** The bytes, if they are a message. */
  raw?: Uint8Array;
}

const UNKNOWN = "binary data that is cut short, damaged or of no TensorFlow format";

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

async function partSummary(place: Place, { limits }: Context): Promise<Summary | undefined> {
  let inside = place.name;
  for (let level = 1, folder = place.parent(); folder && level <= MAX_LEVELS; level++, folder = folder.parent()) {
    for (const [markers, , title] of ROLES.filter(([, pattern]) => pattern.test(inside))) {
      for (const marker of markers) {
        if (await findFile(folder.directory, marker, limits)) {
          return { kind: "part", title, next: [`inspect ${pathWord(folder.path)}`] };
        }
      }
    }
    inside = `${folder.name}/${inside}`;
  }
  return undefined;
}

function refusal(other: Other): FileError {
  if (!other.isRelative) return wrongKind("a TensorFlow file", other);
  return new FileError("UNSUPPORTED", `this is ${other.title}, which tfwire does not read`);
}

async function summarise(place: Place, other: Other, context: Context): Promise<Summary> {
  const facts = { size: sizeCell(other.size) };
  const part = other.foreign === "suspect" ? undefined : await partSummary(place, context);
  if (part) return { facts, ...part };
  if (!other.raw) return { facts, problem: refusal(other) };
  const next = [`decode --type NAME ${pathWord(place.path)}`];
  return { facts, content: rawContent(other.raw, context.limits), next };
}

export function otherSubject(place: Place, other: Other, context: Context): Subject {
  return {
    kind: "other",
    place,
    title: other.title,
    foreign: other.foreign ?? "binary",
    summarise: () => summarise(place, other, context),
    verify: () => Promise.reject(refusal(other)),
  };
}

function emptySubject(place: Place, context: Context): Subject {
  const notes = ["It may be a TFRecord file with no records, or a write or download that failed."];
  return {
    kind: "empty",
    place,
    title: "an empty file",
    summarise: async () => ({ facts: { size: sizeCell(0) }, ...((await partSummary(place, context)) ?? { notes }) }),
    verify: async (findings) => findings.parsed("empty file"),
    list: () => [],
    rawFields: () => [],
  };
}

/** A message that was pasted from elsewhere may have brought a line that no parser takes. */
function describeText(bytes: Uint8Array): string {
  const start = new TextDecoder().decode(bytes.subarray(0, 64)).trimStart();
  if (start.startsWith("```")) return "text that starts with a Markdown fence, which no message may";
  if (/^\/[/*]/.test(start)) return "text that starts with a // or /* comment, which no message may";
  return "text that is no TensorFlow message";
}

/** For a message whose type is not known. */
export function rawSubject(place: Place, raw: Uint8Array, context: Context): Subject {
  const title = "a protobuf message whose structure does not tell its type";
  const subject = otherSubject(place, { title, foreign: "protobuf", size: raw.length, raw }, context);
  return { ...subject, mayBeMessage: true, rawFields: () => [rawFields(raw, context.limits)] };
}

/** For a file that no format took. */
export function unknownSubject(place: Place, bytes: Uint8Array, context: Context): Subject {
  const isText = encodingOf(bytes) !== "binary";
  if (!isText && isProtobuf(bytes, context.limits)) return rawSubject(place, bytes, context);
  const binary = isGzip(bytes) ? "gzip data that holds no records (pipe it through gunzip)" : UNKNOWN;
  const other: Omit<Other, "size"> = isText ? { title: describeText(bytes), foreign: "text" } : { title: binary };
  return { ...otherSubject(place, { ...other, size: bytes.length }, context), mayBeMessage: true };
}

export function oversizedSubject(place: Place, size: number, context: Context): Subject {
  return otherSubject(place, { title: `${UNKNOWN} (a message ends at 2 GiB)`, size }, context);
}

export function deviceSubject(place: Place, context: Context): Subject {
  return otherSubject(place, { title: "a pipe or a device", foreign: "device", size: 0 }, context);
}

export function unreadableSubject(place: Place, fault: DataError): Subject {
  // Another program's JSON or YAML can start like one of our messages, or fit several.
  const mayBeForeign = fault instanceof ParseError && fault.code !== "TOO_DEEP";
  return {
    kind: "unreadable",
    place,
    title: `unreadable: ${withFlagNames(fault.message)}`,
    fault,
    foreign: fault.code === "AMBIGUOUS" ? "text" : mayBeForeign ? "suspect" : undefined,
    summarise: () => Promise.reject(fault),
    verify: () => Promise.reject(fault),
  };
}

export const other: Format<OtherReport> = {
  async byMark({ place, input }, context) {
    const file = await input.file();
    if (file.size === 0) return emptySubject(place, context);
    const found = foreignFile(await readUpTo(file, 0, FOREIGN_HEAD_BYTES, context.limits), place.name);
    return found && otherSubject(place, { ...found, size: file.size }, context);
  },
};
