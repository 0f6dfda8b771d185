import type { SnapshotDatasetSettings } from "../../graph/snapshot-dataset-options.ts";
import { sourceChunks } from "../io/chunks.ts";
import { listFolder, notFound, openFile } from "../io/directory.ts";
import { joinPath } from "../io/paths.ts";
import { readAll } from "../io/source.ts";
import type { WritableDirectory } from "../io/writable-directory.ts";
import { Channel } from "./channel.ts";
import type { ElementSpec } from "./element.ts";
import { writeMetadata } from "./metadata.ts";
import { dataFile, METADATA_FILE, NAMED_RUN, SPEC_FILE } from "./names.ts";
import { decodeSpec, encodeSpec, storedDataTypes } from "./spec-proto.ts";
import { dataFileChunks } from "./write-data-file.ts";

/** Writes one named legacy snapshot into its folder: `begin`, `add` for each element, then `finish` or `remove`. */
export class LegacyWriter {
  readonly #directory: WritableDirectory;
  readonly #folder: string;
  readonly #run: string;
  readonly #settings: SnapshotDatasetSettings;
  readonly #threads: { channel: Channel<Uint8Array[]>; done: Promise<void> }[] = [];
  #fileCount = 0;
  #elementCount = 0;

  constructor(directory: WritableDirectory, folder: string, settings: SnapshotDatasetSettings) {
    this.#directory = directory;
    this.#folder = folder;
    this.#run = joinPath(settings.writerPathPrefix, folder, NAMED_RUN);
    this.#settings = settings;
  }

  /** Marks the snapshot as pending, and clears it: TensorFlow reads every file in the run, old ones too. */
  async begin(): Promise<void> {
    await this.#mark([], false);
    await this.#clear();
  }

  /** Deals elements to the threads in turn. */
  async add(records: Uint8Array[], spec: ElementSpec): Promise<void> {
    // Without the dtypes, whoever reads the pending snapshot could not tell where an element ends.
    if (this.#elementCount === 0) await this.#mark(storedDataTypes(spec), false);
    const turn = this.#elementCount++ % this.#settings.numWriterThreads;
    if (turn === this.#threads.length) {
      const channel = new Channel<Uint8Array[]>(this.#settings.writerBufferSize);
      const done = this.#writeFiles(channel);
      done.catch((error) => channel.fail(error));
      this.#threads.push({ channel, done });
    }
    await this.#threads[turn].channel.send(records);
  }

  async finish(spec: ElementSpec): Promise<void> {
    for (const { channel } of this.#threads) channel.close();
    await Promise.all(this.#threads.map(({ done }) => done));
    // TensorFlow crashes on a run with no files.
    if (this.#fileCount === 0) await this.#directory.write(this.#nextFile(), []);
    // The op stores no structure. With this file, later passes yield what the first one did.
    await this.#directory.write(joinPath(this.#folder, SPEC_FILE), [encodeSpec(spec)]);
    await this.#mark(storedDataTypes(spec), true);
  }

  /** Makes this snapshot a copy of a finished one, and removes that. */
  async takeOver(other: LegacyWriter): Promise<void> {
    const directory = this.#directory;
    const spec = decodeSpec(await readAll(await openFile(directory, joinPath(other.#folder, SPEC_FILE))));
    const names = await listFolder(directory, other.#run);
    if (names.length === 0) throw notFound(joinPath(other.#run, dataFile(0)));
    await this.begin();
    for (const name of names) {
      await directory.write(this.#nextFile(), sourceChunks(await openFile(directory, joinPath(other.#run, name))));
    }
    await this.finish(spec);
    await other.remove();
  }

  /** Stops writing and removes the snapshot, so that the next reader need not wait for it to expire. */
  async remove(): Promise<void> {
    for (const { channel } of this.#threads) channel.fail(new Error("The snapshot was abandoned."));
    await Promise.allSettled(this.#threads.map(({ done }) => done));
    try {
      // The metadata goes first, as it may say that the files are complete.
      await this.#directory.remove(joinPath(this.#folder, METADATA_FILE));
      await this.#clear();
    } catch {
      // What stays is either whole or marked as pending, and the next writer clears it.
    }
  }

  #mark(dtype: number[], finalized: boolean): Promise<void> {
    return writeMetadata(this.#directory, this.#folder, { runId: NAMED_RUN, dtype, finalized });
  }

  async #clear(): Promise<void> {
    await this.#directory.remove(joinPath(this.#folder, SPEC_FILE));
    for (const run of new Set([this.#run, joinPath(this.#folder, NAMED_RUN)])) {
      for (const name of await listFolder(this.#directory, run)) await this.#directory.remove(joinPath(run, name));
    }
  }

  #nextFile(): string {
    return joinPath(this.#run, dataFile(this.#fileCount++));
  }

  async #writeFiles(channel: Channel<Uint8Array[]>): Promise<void> {
    const { compression, shardSizeBytes } = this.#settings;
    while (await channel.hasNext()) {
      await this.#directory.write(this.#nextFile(), dataFileChunks(channel, compression, shardSizeBytes));
    }
  }
}
