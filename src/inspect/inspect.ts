import { FileError } from "../files/file-error.ts";
import { type AnyDirectory, listFolder } from "../files/io/directory.ts";
import { checkReadOptions, type ReadOptions, type Source } from "../files/io/source.ts";
import { refuseOption } from "../options/checks.ts";
import type { AnyOptions } from "../reflect/any-types.ts";
import type { Codec, DepthOptions } from "../wire/types.ts";
import type { Context } from "./context.ts";
import type { Verification } from "./findings.ts";
import type { Inspection } from "./formats/index.ts";
import { withSubject } from "./identify.ts";
import { directoryPlace, sourcePlace } from "./places/place.ts";
import { reportJson } from "./report/summary.ts";
import { inspector, type Reporter, verifier } from "./reports.ts";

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
}

function contextOf(options: InspectOptions): Context {
  checkReadOptions(options);
  const { maxBytes, maxDepth, signal, type, types, all, allowUnfinished } = options;
  if (type !== undefined && type !== "bytes" && typeof type?.decode !== "function") {
    refuseOption("type", 'a codec such as GraphDef, or "bytes"', type);
  }
  if (types !== undefined && typeof types !== "function" && !Array.isArray(types)) {
    refuseOption("types", "an array of codecs, or a function that finds one", types);
  }
  return { limits: { maxBytes, maxDepth, signal }, type, types, all, allowUnfinished };
}

function isDirectory(input: Source | AnyDirectory): input is AnyDirectory {
  // Node's read streams have an `open` too.
  return typeof (input as AnyDirectory)?.open === "function" && !(Symbol.asyncIterator in input);
}

async function reportOn(input: Source | AnyDirectory, options: InspectOptions, reporter: Reporter): Promise<unknown> {
  const place = isDirectory(input) ? directoryPlace(input) : sourcePlace(input);
  return withSubject(place, reporter.settle(contextOf(options)), async (subject) => {
    const { fault } = subject;
    // These say that the input could not be reached, and nothing about what it holds.
    const failures = ["UNSUPPORTED", "IO", ...(isDirectory(input) ? [] : ["NOT_FOUND"])];
    if (fault instanceof FileError && !subject.onlyItemOf && failures.includes(fault.code)) throw fault;
    const report = await reporter.report(subject);
    options.signal?.throwIfAborted();
    return reportJson(report);
  });
}

/**
 * Tells what a file or a directory is, and summarises it, as `tfwire inspect --json` does. Damage is no rejection: it
 * is the result's `problem`.
 */
export function inspect(input: Source | AnyDirectory, options: InspectOptions = {}): Promise<Inspection> {
  return reportOn(input, options, inspector) as Promise<Inspection>;
}

/**
 * Reads all of a file or a directory and checks every checksum, as `tfwire verify --json` does. Damage is no
 * rejection: it is listed in the result's `faults`.
 */
export async function verify(input: Source | AnyDirectory, options: InspectOptions = {}): Promise<Verification> {
  const verification = (await reportOn(input, options, verifier)) as Verification;
  // A mistyped path looks like an empty directory, and must not pass for a sound one.
  if (verification.kind === "folder" && (await listFolder(input as AnyDirectory, "", options)).length === 0) {
    throw new FileError("NOT_FOUND", "expected files to verify, found a directory that is empty or absent");
  }
  return verification;
}
