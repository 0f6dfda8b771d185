// Files that are of none of our formats. The folder around them may still tell what they are for.

import { isGzip } from "../files/compression/gzip.ts";
import { FileError } from "../files/file-error.ts";
import { childPath, parentOf } from "../files/io/paths.ts";
import { lookAlike } from "../files/look-alikes.ts";
import { MODEL_FILES } from "../files/saved-model/open.ts";
import { METADATA_FILE } from "../files/snapshot/layout.ts";
import { ParseError } from "../reflect/parse-error.ts";
import type { Context } from "./context.ts";
import { type DataError, faultAt, faultOf, isDataError, problemOf, wrongKind } from "./faults.ts";
import type { Findings } from "./findings.ts";
import { encodingOf } from "./messages/detect.ts";
import { isProtobuf, isTextFormat, type RawContent, rawContent } from "./messages/fields.ts";
import type { Place } from "./place.ts";
import type { Heading } from "./report.ts";
import { headingOf, type Subject } from "./subject.ts";

/** A `part` belongs to a model or a snapshot. Of an `unreadable` one, `problem` says why it could not be told. */
export interface OtherReport extends Heading<"other" | "part" | "empty" | "unreadable"> {
  size?: number;
  /** The folder of the model or the snapshot that a `part` belongs to. */
  partOf?: string;
  content?: RawContent;
}

/** What is known of such a file. */
interface Other extends Pick<Subject, "title" | "foreign" | "raw" | "mayBeMessage"> {
  /** It comes from TensorFlow or from a library beside it, so it is no mistake to hand it to us. */
  isRelative?: boolean;
}

const UNKNOWN = "binary data that is cut short, damaged or of no TensorFlow format";

/** A tar archive's mark ends here. */
export const FOREIGN_HEAD_BYTES = 262;

const TAR_MARK = 257;

/** Where a zip archive has the name of its first file. */
const ZIP_FIRST_NAME = 30;

function relativeIn(head: string, name: string): string | undefined {
  if (head.startsWith("TFL3", 4)) return "a TensorFlow Lite model";
  if (head.startsWith("\x93NUMPY")) return "a NumPy array (.npy)";
  if (head.startsWith("\x89HDF\r\n")) return "an HDF5 file, such as a Keras .h5 model";
  if (!head.startsWith("PK\x03\x04")) return undefined;
  const first = head.slice(ZIP_FIRST_NAME, ZIP_FIRST_NAME + head.charCodeAt(ZIP_FIRST_NAME - 4));
  const isKeras = /\.keras$/i.test(name) || (first === "metadata.json" && head.includes("keras_version"));
  if (isKeras) return "a Keras model (.keras)";
  return first.endsWith(".npy") ? "an archive of NumPy arrays (.npz)" : undefined;
}

/** Names a file by its first bytes, if it is of a kind that we do not read. */
export function foreignFile(bytes: Uint8Array, name: string): Other | undefined {
  const head = String.fromCharCode(...bytes);
  const relative = relativeIn(head, name);
  if (relative) return { title: relative, foreign: "binary", isRelative: true };
  if (head.startsWith("PK\x03\x04")) return { title: "a zip archive", foreign: "binary" };
  // The records inside one would otherwise pass for a damaged file of them.
  if (head.startsWith("ustar", TAR_MARK) && head.includes("\0")) return { title: "a tar archive", foreign: "binary" };
  const title = /^(\xff\xfe|\xfe\xff)/.test(head) ? "UTF-16 text (save it as UTF-8)" : lookAlike(bytes);
  return title === undefined ? undefined : { title, foreign: "suspect" };
}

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

/** What a file is for, and the folder of the model or the snapshot that it belongs to. */
async function roleOf({ root, path }: Place): Promise<{ title: string; partOf: string } | undefined> {
  for (let level = 1, folder = path; folder !== "" && level <= MAX_LEVELS; level++) {
    folder = parentOf(folder);
    const inside = path.slice(childPath(folder, "").length);
    for (const [markers, , title] of ROLES.filter(([, pattern]) => pattern.test(inside))) {
      for (const marker of markers) {
        const file = await root.finder.open(childPath(folder, marker)).catch(faultOf);
        if (file && !isDataError(file)) return { title, partOf: root.labelOf(folder) };
      }
    }
  }
  return undefined;
}

function refusal(other: Other): FileError {
  if (!other.isRelative) return wrongKind("a TensorFlow file", other);
  return new FileError("UNSUPPORTED", `this is ${other.title}, which tfwire does not read`);
}

export async function otherSubject(place: Place, other: Other, size: number): Promise<Subject> {
  const { title, foreign = "binary", raw, mayBeMessage } = other;
  const role = foreign === "suspect" ? undefined : await roleOf(place);
  const heading = role ? headingOf(place, "part", role.title) : headingOf(place, "other", title);
  const fault = role || foreign === "protobuf" ? undefined : refusal(other);
  return {
    ...heading,
    ...{ place, foreign, raw, mayBeMessage },
    summarise: async () => ({
      ...heading,
      size,
      partOf: role?.partOf,
      content: raw && !role ? rawContent(raw) : undefined,
      ...problemOf(fault && faultAt(fault, place)),
    }),
    async verify(findings) {
      if (fault) throw fault;
      if (foreign === "protobuf") findings.parsed("message");
      else findings.skip(place);
    },
  };
}

export async function emptySubject(place: Place): Promise<Subject> {
  const heading = headingOf(place, "empty", "an empty file");
  async function summarise(): Promise<OtherReport> {
    const role = await roleOf(place);
    if (role) return { ...headingOf(place, "part", role.title), size: 0, partOf: role.partOf };
    return {
      ...heading,
      size: 0,
      notes: ["It may be a TFRecord file with no records, or a write or download that failed."],
    };
  }
  async function verify(findings: Findings): Promise<void> {
    findings.parsed("empty file");
    findings.counted(place, 0);
  }
  return { ...heading, place, summarise, verify };
}

/** A message that was pasted from elsewhere may have brought a line that no parser takes. */
function describeText(bytes: Uint8Array): string {
  const start = new TextDecoder().decode(bytes.subarray(0, 64)).trimStart();
  if (start.startsWith("```")) return "text that starts with a Markdown fence, which no message may";
  if (/^\/[/*]/.test(start)) return "text that starts with a // or /* comment, which no message may";
  return "text that is no TensorFlow message";
}

/** For a message whose type is not known. */
export function rawSubject(place: Place, raw: Uint8Array): Promise<Subject> {
  const title = "a protobuf message whose structure does not tell its type";
  return otherSubject(place, { title, foreign: "protobuf", raw, mayBeMessage: true }, raw.length);
}

/** For a file that no format took. */
export function unknownSubject(place: Place, bytes: Uint8Array, { limits }: Context): Promise<Subject> {
  const encoding = encodingOf(bytes);
  if (encoding === "binary" && isProtobuf(bytes, limits)) return rawSubject(place, bytes);
  let other: Other = {
    title: encoding === "binary" ? UNKNOWN : describeText(bytes),
    foreign: encoding === "binary" ? "binary" : "text",
  };
  if (isGzip(bytes)) other = { title: "gzip data that holds no records (pipe it through gunzip)" };
  else if (encoding === "text" && isTextFormat(bytes, limits)) {
    other = { title: "text format of a type that tfwire does not know", foreign: "protobuf" };
  }
  return otherSubject(place, { ...other, mayBeMessage: !isGzip(bytes) }, bytes.length);
}

export function oversizedSubject(place: Place, size: number): Promise<Subject> {
  return otherSubject(place, { title: `${UNKNOWN} (a message ends at 2 GiB)` }, size);
}

export function unreadableSubject(place: Place, fault: DataError): Subject {
  // Another program's JSON or YAML can start like one of our messages, or fit several.
  const mayBeForeign = fault instanceof ParseError && fault.code !== "TOO_DEEP";
  const heading = headingOf(place, "unreadable", `unreadable: ${faultAt(fault, place).reason}`);
  return {
    ...heading,
    place,
    fault,
    foreign: fault.option === "type" && fault.code === "AMBIGUOUS" ? "text" : mayBeForeign ? "suspect" : undefined,
    summarise: async () => ({ ...heading, ...problemOf(faultAt(fault, place)) }),
    verify: () => Promise.reject(fault),
  };
}
