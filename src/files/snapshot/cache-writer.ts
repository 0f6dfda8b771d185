import type { SnapshotDatasetSettings } from "../../graph/snapshot-dataset-options.ts";
import { listNames } from "../io/directory.ts";
import type { Step } from "../io/journal.ts";
import { childPath, isClutter, joinPath } from "../io/paths.ts";
import type { Replacement } from "../io/replace.ts";
import type { Chunks } from "../io/source.ts";
import { dataFileChunks } from "./data-file.ts";
import type { ElementSpec } from "./element.ts";
import { Channel } from "./interleave.ts";
import { dataFile, encodeMetadata, METADATA_FILE, NAMED_RUN, newTimestamp, SPEC_FILE } from "./layout.ts";
import { encodeSpec, storedDataTypes } from "./spec.ts";

/**
 * Writes one named legacy snapshot: `begin`, `add` for each element, then `finish` or `abandon`. A first version shows
 * each step at once, as the op's does. One that replaces a finished snapshot takes them all at the end.
 */
export class CacheWriter {
  readonly #replacement: Replacement;
  readonly #folder: string;
  readonly #run: string;
  readonly #settings: SnapshotDatasetSettings;
  readonly #threads: { channel: Channel<Uint8Array[]>; done: Promise<void> }[] = [];
  /** The steps that wait for the end. Undefined for a first version. */
  readonly #held: Step[] | undefined;
  /** A data file of the earlier version. */
  #like: string | undefined;
  #files = 0;
  #elements = 0;
  /** Readers know this version by it, while it is pending and after. */
  #timestamp = newTimestamp();

  constructor(replacement: Replacement, folder: string, settings: SnapshotDatasetSettings, isReplacing: boolean) {
    this.#replacement = replacement;
    this.#folder = folder;
    this.#run = joinPath(settings.writerPathPrefix, folder, NAMED_RUN);
    this.#settings = settings;
    this.#held = isReplacing ? [] : undefined;
  }

  /** Marks the snapshot as pending, and clears it. */
  async begin(): Promise<void> {
    await this.#mark([], false);
    await this.#clear();
    // A reader of what was there has seen the first timestamp.
    this.#timestamp = newTimestamp();
  }

  /** Deals elements to the threads in turn. */
  async add(records: Uint8Array[], spec: ElementSpec): Promise<void> {
    // Without the dtypes, whoever reads the pending snapshot could not tell where an element ends.
    if (this.#elements === 0 && !this.#held) await this.#mark(storedDataTypes(spec), false);
    const thread = this.#elements++ % this.#settings.numWriterThreads;
    if (thread === this.#threads.length) {
      const channel = new Channel<Uint8Array[]>(this.#settings.writerBufferSize);
      const done = this.#writeFiles(channel);
      done.catch((error) => channel.fail(error));
      this.#threads.push({ channel, done });
    }
    await this.#threads[thread].channel.send(records);
  }

  async finish(spec: ElementSpec): Promise<void> {
    for (const { channel } of this.#threads) channel.close();
    await Promise.all(this.#threads.map(({ done }) => done));
    // TensorFlow crashes on a run with no files.
    if (this.#files === 0) await this.#putData([]);
    // The op stores no structure. With this file, later passes yield what the first one did.
    await this.#take(await this.#replacement.put(joinPath(this.#folder, SPEC_FILE), [encodeSpec(spec)]));
    await this.#mark(storedDataTypes(spec), true);
    if (this.#held) await this.#replacement.commit(this.#held);
  }

  /** Stops writing and removes a first version, so that the next reader need not wait for it to expire. */
  async abandon(): Promise<void> {
    for (const { channel } of this.#threads) channel.fail(new Error("The snapshot was abandoned."));
    await Promise.allSettled(this.#threads.map(({ done }) => done));
    if (this.#held) return;
    try {
      // The metadata goes first, as it may say that the files are complete.
      await this.#take({ path: joinPath(this.#folder, METADATA_FILE) });
      await this.#clear();
    } catch {
      // What stays is either whole or marked as pending, and the next writer clears it.
    }
  }

  async #take(step: Step): Promise<void> {
    if (this.#held) this.#held.push(step);
    else await this.#replacement.commit([step]);
  }

  async #mark(dtype: number[], finalized: boolean): Promise<void> {
    const metadata = encodeMetadata({ runId: NAMED_RUN, dtype, finalized, creationTimestamp: this.#timestamp });
    await this.#take(await this.#replacement.put(joinPath(this.#folder, METADATA_FILE), [metadata]));
  }

  /** TensorFlow reads every file in the run, hidden ones too. */
  async #clear(): Promise<void> {
    await this.#take({ path: joinPath(this.#folder, SPEC_FILE) });
    for (const run of new Set([this.#run, joinPath(this.#folder, NAMED_RUN)])) {
      for (const name of await listNames(this.#replacement.directory, run)) {
        if (!isClutter(name)) this.#like ??= childPath(run, name);
        await this.#take({ path: childPath(run, name) });
      }
    }
  }

  async #putData(chunks: Chunks): Promise<void> {
    await this.#take(await this.#replacement.put(joinPath(this.#run, dataFile(this.#files++)), chunks, this.#like));
  }

  async #writeFiles(channel: Channel<Uint8Array[]>): Promise<void> {
    const { compression, shardSizeBytes } = this.#settings;
    const { zlib } = this.#replacement.directory;
    while (await channel.hasNext()) await this.#putData(dataFileChunks(channel, compression, zlib, shardSizeBytes));
  }
}
