// Directories that watch or spoil the calls made to another.

/**
 * Notes what is read. `opened` lists the paths asked for, `reads` has a { path, offset, length } for each read or
 * streamed chunk, and `streams` counts the streams that are open now and the most that ever were.
 */
export function countingDirectory(inner) {
  const opened = [];
  const reads = [];
  const streams = { open: 0, most: 0 };

  function watch(file, path) {
    function read(offset, length, options) {
      reads.push({ path, offset, length });
      return file.read(offset, length, options);
    }
    async function* stream(start, options) {
      streams.most = Math.max(streams.most, ++streams.open);
      try {
        let offset = start;
        for await (const chunk of file.stream(start, options)) {
          reads.push({ path, offset, length: chunk.length });
          offset += chunk.length;
          yield chunk;
        }
      } finally {
        streams.open--;
      }
    }
    return { name: file.name, size: file.size, read, stream: file.stream && stream };
  }

  return {
    ...inner,
    opened,
    reads,
    streams,
    bytesRead: () => reads.reduce((sum, { length }) => sum + length, 0),
    async open(path, options) {
      opened.push(path);
      const file = await inner.open(path, options);
      return file && watch(file, path);
    },
  };
}

export const DISK_FULL = new Error("The disk is full.");

/**
 * Fails its `nth` write, append, rename or removal, counted from 1, with DISK_FULL. With `dies`, all later ones fail too, as
 * if the process had been killed. With `lands`, the change is made and only its answer is lost.
 */
export function failingDirectory(inner, nth, { dies = false, lands = false } = {}) {
  let changes = 0;
  const spoil =
    (change) =>
    async (...args) => {
      const number = ++changes;
      if (number < nth || (number > nth && !dies)) return change(...args);
      if (lands && number === nth) await change(...args);
      throw DISK_FULL;
    };
  return {
    ...inner,
    hasFailed: () => changes >= nth,
    write: spoil(inner.write),
    remove: spoil(inner.remove),
    rename: inner.rename && spoil(inner.rename),
    append: inner.append && spoil(inner.append),
  };
}

/**
 * Runs `write` on a fresh directory from `prepare` once for each change it makes and each way to fail there. Then
 * `verify` gets the directory as it was left, and the error if one came out. Resolves to the number of failures.
 */
export async function failEachChange(prepare, write, verify) {
  let failures = 0;
  for (const how of [{}, { dies: true }, { lands: true }]) {
    for (let nth = 1; ; nth++, failures++) {
      const directory = await prepare();
      const failing = failingDirectory(directory, nth, how);
      let error: unknown;
      try {
        await write(failing);
      } catch (thrown) {
        if (!failing.hasFailed()) throw thrown;
        error = thrown;
      }
      if (!failing.hasFailed()) break;
      await verify(directory, error, { nth, ...how });
    }
  }
  return failures;
}

/** A directory as a user writes one for an object store. It has no locks, and cannot rename or append. */
export const objectStore = ({ open, list, write, remove }) => ({ open, list, write, remove, singleWriter: true });

/** Writers have to copy their staged files here. */
export const withoutRename = (directory) => ({ ...directory, rename: undefined });

/** Holds each write or rename to a matching path just before it shows, until `resume` is called. */
export function stallingDirectory(inner, pattern) {
  let [reach, resume] = [];
  const reached = new Promise((resolve) => {
    reach = resolve;
  });
  const resumed = new Promise((resolve) => {
    resume = resolve;
  });
  async function stall(path) {
    if (!pattern.test(path)) return;
    reach();
    await resumed;
  }
  async function* held(path, chunks) {
    yield* chunks;
    await stall(path);
  }
  const write = (path, chunks, options) => inner.write(path, held(path, chunks), options);
  const rename = inner.rename && ((from, to) => stall(to).then(() => inner.rename(from, to)));
  return { ...inner, write, rename, reached, resume };
}
