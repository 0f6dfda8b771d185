import { FileError, hasCode } from "../files/file-error.ts";
import { type AnyDirectory, isDirectory } from "../files/io/directory.ts";
import { openSource, READ_OPTIONS, type ReadOptions, type Source } from "../files/io/source.ts";
import { callback, flag, parseOptions, refuseOption } from "../options/options.ts";
import type { AnyOptions } from "../reflect/any-types.ts";
import type { Codec, DepthOptions } from "../wire/types.ts";
import type { Context, InspectProgress } from "./context.ts";
import { faultOf } from "./faults.ts";
import { Findings, type Verification } from "./findings.ts";
import { folderReport } from "./folder.ts";
import { withSubject } from "./identify.ts";
import { unreadableSubject } from "./other.ts";
import { directoryPlace, type Place, sourcePlace } from "./place.ts";
import { tidy } from "./report.ts";
import type { Inspection, Subject } from "./subject.ts";
import { verifyTree } from "./verify.ts";

/** The options of `inspect` and `verify`. The limits hold for every format. */
export interface InspectOptions extends ReadOptions, DepthOptions {
  /** The type of a message or of records, such as `GraphDef`. By default it is detected. `"bytes"` stands for none. */
  type?: Codec | "bytes" | undefined;
  /** Your own types that an `Any` may hold, as a list or as a lookup such as a schema's `codecFor`. */
  types?: AnyOptions["types"];
  /** Takes the features of records from all of them, not from the first 10,000. */
  all?: boolean | undefined;
  /** Reads what an unfinished or failed snapshot holds so far. */
  allowUnfinished?: boolean | undefined;
  /** Called often during long work. */
  onProgress?: ((progress: InspectProgress) => void) | undefined;
}

const INSPECT_OPTIONS = {
  type(given: unknown, name: string): Codec | "bytes" {
    if (given === "bytes" || typeof (given as Codec).decode === "function") return given as Codec | "bytes";
    return refuseOption(name, 'a codec such as GraphDef, or "bytes"', given);
  },
  types(given: unknown, name: string): AnyOptions["types"] {
    if (typeof given === "function" || Array.isArray(given)) return given as AnyOptions["types"];
    return refuseOption(name, "an array of codecs, or a function that finds one", given);
  },
  all: flag,
  allowUnfinished: flag,
  onProgress: /* @__PURE__ */ callback<Context["onProgress"]>(),
};

/** `check` may refuse the subject. */
export function inspectPlace(place: Place, context: Context, check?: (subject: Subject) => void): Promise<Inspection> {
  // A summary loses nothing by passing over names from a newer TensorFlow.
  return withSubject(place, { ...context, ignoreUnknown: context.type === undefined }, async (subject) => {
    check?.(subject);
    const summary = subject.items ? folderReport(subject, context) : subject.summarise();
    return tidy(await summary.catch((error) => unreadableSubject(place, faultOf(error)).summarise()));
  });
}

/** A name from a newer TensorFlow is no damage. */
export function verifying(context: Context): Context {
  return { ...context, ignoreUnknown: true };
}

export function verifyPlace(place: Place, context: Context, check?: (subject: Subject) => void): Promise<Verification> {
  return withSubject(place, verifying(context), async (subject) => {
    check?.(subject);
    const findings = new Findings();
    await (subject.folder ? verifyTree(subject.folder, findings, verifying(context)) : subject.verify(findings)).catch(
      (error) => findings.fault(faultOf(error), subject.place),
    );
    findings.checkLength(place);
    return findings.report(subject);
  });
}

async function lookAt<Result>(
  input: Source | AnyDirectory,
  options: InspectOptions | undefined,
  look: (place: Place, context: Context, check: (subject: Subject) => void) => Promise<Result>,
): Promise<Result> {
  const { signal, maxBytes, maxDepth, ...settings } = parseOptions(options, READ_OPTIONS, INSPECT_OPTIONS);
  const limits = { signal, maxBytes, maxDepth };
  if (!isDirectory(input)) openSource(input);
  const place = isDirectory(input) ? directoryPlace(input, limits) : sourcePlace(input, limits);
  const result = await look(place, { limits, ...settings }, (subject) => {
    // These say that the input could not be reached, and nothing about what it holds.
    const isUnreachable =
      hasCode(subject.fault, "UNSUPPORTED", "IO") || (place.source && hasCode(subject.fault, "NOT_FOUND"));
    if (isUnreachable && subject.place === place) throw subject.fault;
  });
  signal?.throwIfAborted();
  return result;
}

/**
 * Tells what a file or a directory is, and summarises it, as `tfwire inspect --json` does. Damage is no rejection: it
 * is the result's `problem`.
 */
export function inspect(input: Source | AnyDirectory, options?: InspectOptions): Promise<Inspection> {
  return lookAt(input, options, inspectPlace);
}

/**
 * Reads all of a file or a directory and checks every checksum, as `tfwire verify --json` does. Damage is no
 * rejection: it is listed in the result's `faults`.
 */
export function verify(input: Source | AnyDirectory, options?: InspectOptions): Promise<Verification> {
  return lookAt(input, options, async (place, context, check) => {
    const verification = await verifyPlace(place, context, check);
    // A mistyped path looks like an empty directory, and must not pass for a sound one.
    if (verification.kind !== "folder" || (await place.root.finder.names("")).length > 0) return verification;
    throw new FileError("NOT_FOUND", "expected files to verify, found a directory that is empty or absent");
  });
}
