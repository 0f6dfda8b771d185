import { mismatch } from "../../wire/errors.ts";
import { FileError } from "../file-error.ts";
import { httpError } from "./http-status.ts";
import { isEncoded } from "./http-version.ts";
import { hideSecrets } from "./secrets.ts";
import { nameOf, type RandomAccessFile, randomAccess, type Source, type Stream } from "./source.ts";
import { streamChunks } from "./stream-chunks.ts";

type Chunks = AsyncIterable<Uint8Array> | Iterable<Uint8Array>;

/** A source whose kind has been told: a file that can be read at any place, or chunks that can be read once. */
export type OpenedSource = {
  name: string | undefined;
  /** `fetch` may have undone a compression that the stored file has. */
  isDecoded?: boolean | undefined;
} & ({ file: RandomAccessFile; stream?: undefined } | { file?: undefined; stream: Chunks });

/** The error for an argument of the wrong kind. It may be a URL, or a promise of the right kind. */
export function wrongKind(expected: string, found: unknown, hint = ""): FileError {
  const shown = typeof found === "string" ? hideSecrets(found) : found;
  const isPromise = typeof (found as PromiseLike<unknown> | undefined)?.then === "function";
  return new FileError("UNSUPPORTED", mismatch(expected, shown) + (isPromise ? " (await it first)" : hint));
}

function refuseSource(found: unknown): never {
  const isUrl = found instanceof URL || (typeof found === "string" && /^https?:/i.test(found));
  const isDirectory = typeof (found as { open?: unknown } | undefined)?.open === "function";
  const hint = isUrl ? " (pass await fetch(url))" : isDirectory ? " (pass await directory.open(path))" : "";
  throw wrongKind("a Uint8Array, a Blob, a Response, a stream or a file such as localFile(path)", found, hint);
}

function unread(stream: ReadableStream<Uint8Array>, file: string | undefined, isUsed = false): Chunks {
  if (!stream.locked && !isUsed) return streamChunks(stream);
  throw new FileError("UNSUPPORTED", "expected a stream that is unread, found one that has had a reader", { file });
}

function openStream(source: Stream, name: string | undefined): OpenedSource {
  if (typeof source !== "object" || source === null || ArrayBuffer.isView(source)) refuseSource(source);
  if ("getReader" in source) return { name, stream: unread(source, name) };
  if (Symbol.asyncIterator in source || Symbol.iterator in source) return { name, stream: source };
  if (!("ok" in source)) refuseSource(source);
  if (!source.ok) throw httpError(source, name);
  const stream = source.body ? unread(source.body, name, source.bodyUsed) : [];
  return { name, stream, isDecoded: source.headers && isEncoded(source) };
}

/** Tells a source's kind, or refuses it. A reader calls this once, at its entry. Nothing is read yet. */
export function openSource(source: Source): OpenedSource {
  const name = nameOf(source);
  const file = randomAccess(source);
  return file ? { name, file, isDecoded: file.isDecoded } : openStream(source as Stream, name);
}
