import type { SnapshotDatasetSettings } from "../../graph/snapshot-dataset-options.ts";
import { sourceChunks } from "../io/chunks.ts";
import { joinPath, listFolder, openFile, removeQuietly, type WritableDirectory } from "../io/directory.ts";
import { recordChunks } from "../records/write-records.ts";
import { Channel } from "./channel.ts";
import type { ElementSpec } from "./element.ts";
import { dataFile, METADATA_FILE, NAMED_RUN, SPEC_FILE } from "./names.ts";
import { encodeMetadata } from "./save-snapshot.ts";
import { encodeSpec, storedDataTypes } from "./spec-proto.ts";

/** Writes one named legacy snapshot into its folder: `begin`, then `add` or `copyFrom`, then `finish` or `abandon`. */
export class LegacyWriter {
  readonly #directory: WritableDirectory;
  readonly #folder: string;
  readonly #run: string;
  readonly #settings: SnapshotDatasetSettings;
  readonly #threads: { channel: Channel<Uint8Array[]>; done: Promise<void> }[] = [];
  readonly #files: string[] = [];
  #added = 0;

  constructor(directory: WritableDirectory, folder: string, settings: SnapshotDatasetSettings) {
    this.#directory = directory;
    this.#folder = folder;
    this.#run = joinPath(settings.writerPathPrefix, folder, NAMED_RUN);
    this.#settings = settings;
  }

  /** Marks the snapshot as pending, and clears it: TensorFlow reads every file in the run, old ones too. */
  async begin(): Promise<void> {
    await this.#directory.write(joinPath(this.#folder, METADATA_FILE), [encodeMetadata({ runId: NAMED_RUN })]);
    for (const run of new Set([this.#run, joinPath(this.#folder, NAMED_RUN)])) {
      for (const name of await listFolder(this.#directory, run)) await this.#directory.remove(joinPath(run, name));
    }
  }

  /** Deals elements to the threads in turn, so that as many reader threads give them back in order. */
  add(records: Uint8Array[]): Promise<void> {
    const turn = this.#added++ % this.#settings.numWriterThreads;
    if (turn === this.#threads.length) {
      const channel = new Channel<Uint8Array[]>(this.#settings.writerBufferSize);
      const done = this.#writeFiles(channel);
      done.catch((error) => channel.fail(error));
      this.#threads.push({ channel, done });
    }
    return this.#threads[turn].channel.send(records);
  }

  async copyFrom(other: LegacyWriter): Promise<void> {
    for (const file of other.#files)
      await this.#directory.write(this.#nextFile(), sourceChunks(await openFile(this.#directory, file)));
  }

  async finish(spec: ElementSpec): Promise<void> {
    for (const { channel } of this.#threads) channel.close();
    await Promise.all(this.#threads.map(({ done }) => done));
    // TensorFlow crashes on a run with no files.
    if (this.#files.length === 0) await this.#directory.write(this.#nextFile(), []);
    // The op stores no structure. With this file, later passes yield what the first one did.
    await this.#directory.write(joinPath(this.#folder, SPEC_FILE), [encodeSpec(spec)]);
    const metadata = encodeMetadata({ runId: NAMED_RUN, dtype: storedDataTypes(spec), finalized: true });
    await this.#directory.write(joinPath(this.#folder, METADATA_FILE), [metadata]);
  }

  /** Stops writing and removes the snapshot, so that the next reader need not wait for it to expire. */
  async abandon(): Promise<void> {
    for (const { channel } of this.#threads) channel.fail(new Error("The snapshot was abandoned."));
    await Promise.allSettled(this.#threads.map(({ done }) => done));
    try {
      await this.#directory.remove(joinPath(this.#folder, METADATA_FILE));
    } catch {
      // The metadata may say that the files are complete, so they stay too.
      return;
    }
    await removeQuietly(this.#directory, [...this.#files, joinPath(this.#folder, SPEC_FILE)]);
  }

  #nextFile(): string {
    this.#files.push(joinPath(this.#run, dataFile(this.#files.length)));
    return this.#files[this.#files.length - 1];
  }

  async #writeFiles(channel: Channel<Uint8Array[]>): Promise<void> {
    const { shardSizeBytes, compression } = this.#settings;
    async function* shard(): AsyncGenerator<Uint8Array> {
      for (let size = 0; size < shardSizeBytes && (await channel.hasNext()); ) {
        for (const record of channel.take()) {
          size += record.length;
          yield record;
        }
      }
    }
    while (await channel.hasNext()) await this.#directory.write(this.#nextFile(), recordChunks(shard(), compression));
  }
}
