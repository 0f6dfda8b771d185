// A directory over Cloudflare R2. The types here are the parts of a Worker's binding that we use.

import { encodeUtf8 } from "../../wire/bytes.ts";
import { checkSize, FileError, notFound, wrongArgument } from "../file-error.ts";
import { type AbortOptions, untilAborted } from "./abort.ts";
import { collect, queueOf } from "./byte-queue.ts";
import { inBackground, Retries } from "./concurrency.ts";
import { type FolderEntry, LEASE_MS, RENEWAL_MS, type Unlock, type WritableDirectory } from "./directory.ts";
import { childPath, joinPath } from "./paths.ts";
import { type Chunks, openSource, type RandomAccessFile, streamChunks } from "./source.ts";
import { replaced } from "./versions.ts";

interface BucketObject {
  key: string;
  size: number;
  etag: string;
  uploaded: Date;
}

interface Upload {
  uploadPart(number: number, bytes: Uint8Array): Promise<{ partNumber: number; etag: string }>;
  complete(parts: { partNumber: number; etag: string }[]): Promise<unknown>;
  abort(): Promise<void>;
}

type Condition = { etagMatches: string } | { etagDoesNotMatch: string };

/** An R2 binding, or anything with these of its methods. */
export interface Bucket {
  head(key: string): Promise<BucketObject | null>;
  /** The result has no body if the condition fails. */
  get(key: string, options: { range: { offset: number; length: number }; onlyIf: Condition }): Promise<object | null>;
  /** The result is null if the condition fails. */
  put(key: string, bytes: Uint8Array, options?: { onlyIf?: Condition }): Promise<BucketObject | null>;
  delete(key: string): Promise<void>;
  list(options: { prefix: string; delimiter: string; cursor?: string }): Promise<{
    objects: BucketObject[];
    delimitedPrefixes: string[];
    truncated: boolean;
    cursor?: string | undefined;
  }>;
  createMultipartUpload(key: string): Promise<Upload>;
}

/** R2 takes up to 10,000 parts, all but the last of one size. Two are in memory at once. */
const PART_BYTES = 0x1000000;
const MOST_PARTS = 10_000;

const LOCK_ENDING = ".tfwire-lock";

/** R2 ends each message with a code. These are a passing failure, an outage, and a second write to a key in a second. */
const MAY_PASS = /\((10001|10043|10058)\)/;

/** Makes one call of the bucket, tries again where R2 advises that, and reports a failure as a `FileError`. */
function onBucket<T>(file: string, call: () => Promise<T>): Promise<T> {
  return new Retries({ count: 4, firstMs: 200 })
    .run(call, (error) => MAY_PASS.test(String(error)))
    .catch((error) => {
      throw new FileError("IO", (error as Error).message, { file }, error);
    });
}

function fileOf(bucket: Bucket, { key, size, etag }: BucketObject): RandomAccessFile {
  async function* range(offset: number, length: number, options?: AbortOptions): AsyncGenerator<Uint8Array> {
    if (length <= 0) return;
    const found = await onBucket(key, () =>
      bucket.get(key, { range: { offset, length }, onlyIf: { etagMatches: etag } }),
    );
    const body = (found as { body?: ReadableStream<Uint8Array> } | null)?.body;
    if (!body) throw replaced("file", key);
    yield* untilAborted(streamChunks(body), options?.signal);
  }
  return {
    name: key,
    size,
    version: etag,
    read: (offset, length, options) => collect(range(offset, Math.min(length, size - offset), options)),
    stream: (offset, options) => range(offset, size - offset, options),
    async latest() {
      const now = await onBucket(key, () => bucket.head(key));
      if (now) return fileOf(bucket, now);
      throw notFound(key);
    },
  };
}

/** Nothing shows under the key until the last part has come. */
async function upload(bucket: Bucket, key: string, chunks: Chunks): Promise<void> {
  const queue = queueOf(openSource(chunks));
  let started: Upload | undefined;
  try {
    const parts: { partNumber: number; etag: string }[] = [];
    while ((await queue.fill(PART_BYTES)) || (started && queue.available > 0)) {
      queue.check();
      if (parts.length === MOST_PARTS)
        checkSize("a file", queue.offset + queue.available, { maxBytes: queue.offset }, { file: key });
      const ongoing = started ?? (await onBucket(key, () => bucket.createMultipartUpload(key)));
      started = ongoing;
      const part = queue.take(Math.min(queue.available, PART_BYTES));
      parts.push(await onBucket(key, () => ongoing.uploadPart(parts.length + 1, part)));
    }
    queue.check();
    const rest = queue.take(queue.available);
    await onBucket(key, () => (started ? started.complete(parts) : bucket.put(key, rest)));
  } catch (error) {
    await started?.abort().catch(() => {});
    throw error;
  } finally {
    await queue.close();
  }
}

/** A lock is an object that is written only on a condition. Its holder cannot be asked, so it has to renew it. */
async function lock(bucket: Bucket, key: string, steal: boolean): Promise<Unlock | undefined> {
  // A new content each time gives a new ETag.
  const put = (onlyIf: Condition): Promise<BucketObject | null> =>
    onBucket(key, () => bucket.put(key, encodeUtf8(crypto.randomUUID()), { onlyIf }));
  const rival = await onBucket(key, () => bucket.head(key));
  if (rival && !steal && Date.now() - rival.uploaded.getTime() <= LEASE_MS) return undefined;
  let own = await put(rival ? { etagMatches: rival.etag } : { etagDoesNotMatch: "*" });
  if (!own) return undefined;

  let renewedAt = Date.now();
  let checking: Promise<unknown> = Promise.resolve();
  async function check(): Promise<boolean> {
    if (own && Date.now() - renewedAt >= RENEWAL_MS) {
      own = await put({ etagMatches: own.etag });
      renewedAt = Date.now();
    } else if ((await onBucket(key, () => bucket.head(key)))?.etag !== own?.etag) own = null;
    return own !== null;
  }
  /** One at a time, since a renewal changes the ETag that the next check compares. */
  function isHeld(): Promise<boolean> {
    const checked = checking.then(check);
    checking = checked.catch(() => {});
    return checked;
  }
  const renewal = setInterval(() => inBackground(isHeld()), RENEWAL_MS);
  async function unlock(): Promise<void> {
    clearInterval(renewal);
    if (await isHeld()) await onBucket(key, () => bucket.delete(key));
  }
  return Object.assign(unlock, { isHeld });
}

/**
 * A writable directory over an R2 binding, or over the keys below `prefix` in it. An opened file gives the bytes of one
 * version, or fails with the code `CHANGED`.
 */
export function bucketDirectory(bucket: Bucket, prefix = ""): WritableDirectory {
  if (typeof bucket?.createMultipartUpload !== "function")
    throw wrongArgument("an R2 binding, such as env.BUCKET", bucket);
  const root = joinPath(prefix);
  const keyOf = (path: string): string => joinPath(root, joinPath(path));

  async function entries(path: string, { signal }: AbortOptions = {}): Promise<FolderEntry[]> {
    const start = childPath(keyOf(path), "");
    const found = new Map<string, FolderEntry>();
    for (let cursor: string | undefined, isDone = false; !isDone; ) {
      signal?.throwIfAborted();
      const page = await onBucket(start, () =>
        bucket.list({ prefix: start, delimiter: "/", ...(cursor && { cursor }) }),
      );
      for (const folder of page.delimitedPrefixes) {
        const name = folder.slice(start.length, -1);
        found.set(name, { name, kind: "folder" });
      }
      for (const object of page.objects) {
        const name = object.key.slice(start.length);
        if (!name.endsWith(LOCK_ENDING)) found.set(name, { name, kind: "file", file: fileOf(bucket, object) });
      }
      [cursor, isDone] = [page.cursor, !page.truncated];
    }
    // Some tools mark a folder by an object whose key ends with the slash.
    found.delete("");
    return [...found.values()];
  }

  return {
    async open(path) {
      const object = joinPath(path) && (await onBucket(keyOf(path), () => bucket.head(keyOf(path))));
      return object ? fileOf(bucket, object) : undefined;
    },
    entries,
    list: async (path, options) => (await entries(path, options)).map(({ name }) => name),
    write: async (path, chunks) => upload(bucket, keyOf(path), chunks),
    remove: async (path) => onBucket(keyOf(path), () => bucket.delete(keyOf(path))),
    lock: async (path, options) => lock(bucket, keyOf(path) + LOCK_ENDING, options?.steal ?? false),
  };
}
