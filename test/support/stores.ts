// Every kind of writable directory.
import { createHash } from "node:crypto";
import fs from "node:fs";
import { syncBuiltinESMExports } from "node:module";
import { bucketDirectory, memoryDirectory } from "../../src/files/index.ts";
import { localDirectory } from "../../src/fs/index.ts";
import { temporaryFolder } from "./files.ts";

/** R2's binding in memory, with pages of two keys. The runtime tests hold the directory against Miniflare's. */
export function fakeBucket() {
  const objects = new Map();
  const holds = (key, { etagMatches, etagDoesNotMatch } = {}) =>
    (etagMatches === undefined || objects.get(key)?.etag === etagMatches) && !(etagDoesNotMatch && objects.has(key));
  function store(key, parts) {
    const bytes = new Uint8Array(Buffer.concat(parts));
    const etag = createHash("md5").update(bytes).digest("hex");
    return objects.set(key, { key, bytes, etag, size: bytes.length, uploaded: new Date() }).get(key);
  }
  return {
    objects,
    head: async (key) => objects.get(key) ?? null,
    async get(key, { range: { offset, length }, onlyIf }) {
      const object = objects.get(key) ?? null;
      if (!object || !holds(key, onlyIf)) return object;
      return { ...object, body: new Blob([object.bytes.subarray(offset, offset + length)]).stream() };
    },
    put: async (key, bytes, options) => (holds(key, options?.onlyIf) ? store(key, [bytes]) : null),
    delete: async (key) => void objects.delete(key),
    async list({ prefix, cursor = "" }) {
      const inside = [...objects.keys()].filter((key) => key.startsWith(prefix));
      const names = inside.map((key) => prefix + key.slice(prefix.length).replace(/\/.*/s, "/"));
      const rest = [...new Set(names)].filter((name) => name > cursor).sort();
      const page = rest.slice(0, 2);
      return {
        objects: page.flatMap((key) => objects.get(key) ?? []),
        delimitedPrefixes: page.filter((name) => !objects.has(name)),
        truncated: rest.length > 2,
        cursor: page.at(-1),
      };
    },
    async createMultipartUpload(key) {
      const parts = [];
      return {
        uploadPart: async (_, bytes) => ({ partNumber: parts.push(bytes.slice()), etag: "" }),
        complete: async () => store(key, parts),
        abort: async () => {},
      };
    },
  };
}

/** While `work` runs, the disk acts as a bucket mount: it renumbers inodes, and writes a file only from scratch. */
export async function asMount(work) {
  const { fstatSync, openSync } = fs;
  let inode = 0;
  fs.fstatSync = (...args) => Object.assign(fstatSync(...args), { ino: ++inode });
  fs.openSync = (path, flags, ...rest) => {
    if (/^a|\+/.test(flags)) throw Object.assign(new Error("operation not permitted"), { code: "EPERM" });
    return openSync(path, flags, ...rest);
  };
  syncBuiltinESMExports();
  try {
    return await work();
  } finally {
    Object.assign(fs, { fstatSync, openSync });
    syncBuiltinESMExports();
  }
}

/** Each calls `use` with a new, empty directory of its kind. */
export const STORES = {
  "in memory": (use) => use(memoryDirectory()),
  "on disk": (use) => use(localDirectory(temporaryFolder())),
  "on a mount": (use) => asMount(() => use(localDirectory(temporaryFolder()))),
  "in a bucket": (use) => use(bucketDirectory(fakeBucket(), "some/prefix")),
};
