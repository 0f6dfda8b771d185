import type { SnapshotDatasetSettings } from "../../graph/snapshot-dataset-options.ts";
import { sourceChunks } from "../io/chunks.ts";
import type { Claim } from "../io/claim.ts";
import { listFolder, listNames, notFound, openFile } from "../io/directory.ts";
import { joinPath, parentOf } from "../io/paths.ts";
import { readAll } from "../io/source.ts";
import { isTemporary } from "../io/writable-directory.ts";
import { Channel } from "./channel.ts";
import type { ElementSpec } from "./element.ts";
import { decodeMetadata, encodeMetadata, newTimestamp } from "./metadata.ts";
import { dataFile, METADATA_FILE, NAMED_RUN, SPEC_FILE } from "./names.ts";
import { decodeSpec, encodeSpec, storedDataTypes } from "./spec-proto.ts";
import { dataFileChunks } from "./write-data-file.ts";

/** Writes one named legacy snapshot into its folder: `begin`, `add` for each element, then `finish` or `remove`. */
export class LegacyWriter {
  readonly #claim: Claim;
  readonly #folder: string;
  readonly #metadata: string;
  readonly #run: string;
  readonly #settings: SnapshotDatasetSettings;
  readonly #threads: { channel: Channel<Uint8Array[]>; done: Promise<void> }[] = [];
  readonly #files: string[] = [];
  readonly #firstNumber: number;
  /** Whether the folder is another writer's, which no lock shows to be dead. */
  readonly mayHaveRival: boolean;
  #elementCount = 0;
  #hasBegun = false;
  /** Set once the run holds nothing older. Readers know this version by it, while it is pending and after. */
  #timestamp: number | undefined;

  /** The claim has to watch the folder's metadata. */
  constructor(claim: Claim, folder: string, settings: SnapshotDatasetSettings) {
    this.#claim = claim;
    this.#folder = folder;
    this.#metadata = joinPath(folder, METADATA_FILE);
    this.#run = joinPath(settings.writerPathPrefix, folder, NAMED_RUN);
    this.#settings = settings;
    const earlier = claim.seen(this.#metadata);
    this.mayHaveRival = !claim.isAlone && !!earlier && !decodeMetadata(earlier, folder).finalized;
    this.#firstNumber = this.mayHaveRival ? claim.firstNumber() : 0;
  }

  /** Marks the snapshot as pending, and clears it. `add` and `finish` do so if it has not been done. */
  async begin(): Promise<void> {
    if (this.#hasBegun) return;
    this.#hasBegun = true;
    await this.#mark([], false);
    await this.#clear();
    this.#timestamp = newTimestamp();
  }

  /** Deals elements to the threads in turn. */
  async add(records: Uint8Array[], spec: ElementSpec): Promise<void> {
    if (this.#elementCount === 0) {
      await this.begin();
      // Without the dtypes, whoever reads the pending snapshot could not tell where an element ends.
      await this.#mark(storedDataTypes(spec), false);
    }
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
    await this.begin();
    for (const { channel } of this.#threads) channel.close();
    await Promise.all(this.#threads.map(({ done }) => done));
    // TensorFlow crashes on a run with no files.
    if (this.#files.length === 0) await this.#claim.add(this.#nextFile(), []);
    // The op stores no structure. With this file, later passes yield what the first one did.
    await this.#claim.put(joinPath(this.#folder, SPEC_FILE), encodeSpec(spec));
    await this.#claim.keepOnly(this.#files, await this.#pathsIn(this.#run));
    await this.#mark(storedDataTypes(spec), true);
  }

  /** Makes this snapshot a copy of a finished one, and removes that. */
  async takeOver(other: LegacyWriter): Promise<void> {
    const { directory } = this.#claim;
    try {
      const spec = decodeSpec(await readAll(await openFile(directory, joinPath(other.#folder, SPEC_FILE))));
      const names = await listFolder(directory, other.#run);
      if (names.length === 0) throw notFound(joinPath(other.#run, dataFile(0)));
      await this.begin();
      for (const name of names) {
        await this.#claim.add(this.#nextFile(), sourceChunks(await openFile(directory, joinPath(other.#run, name))));
      }
      await this.finish(spec);
    } catch (error) {
      throw await this.#claim.explain(error);
    }
    await other.#discard();
  }

  /** Stops writing and removes the snapshot, so that the next reader need not wait for it to expire. */
  async remove(): Promise<void> {
    for (const { channel } of this.#threads) channel.fail(new Error("The snapshot was abandoned."));
    await Promise.allSettled(this.#threads.map(({ done }) => done));
    if (this.#hasBegun) await this.#discard();
  }

  async #discard(): Promise<void> {
    try {
      // The metadata goes first, as it may say that the files are complete.
      await this.#claim.remove(this.#metadata);
      await this.#clear();
    } catch {
      // What stays is either whole or marked as pending, and the next writer clears it.
    }
  }

  #mark(dtype: number[], finalized: boolean): Promise<void> {
    const creationTimestamp = this.#timestamp ?? newTimestamp();
    return this.#claim.put(this.#metadata, encodeMetadata({ runId: NAMED_RUN, dtype, finalized, creationTimestamp }));
  }

  async #pathsIn(folder: string): Promise<string[]> {
    return (await listNames(this.#claim.directory, folder)).map((name) => joinPath(folder, name));
  }

  /** TensorFlow reads every file in the run, hidden ones too. Temporary files go first, as one may yet be renamed. */
  async #clear(): Promise<void> {
    await this.#claim.remove(joinPath(this.#folder, SPEC_FILE));
    for (const run of new Set([this.#run, joinPath(this.#folder, NAMED_RUN)])) {
      for (const path of (await this.#pathsIn(parentOf(run))).filter(isTemporary)) await this.#claim.remove(path);
      for (const path of await this.#pathsIn(run)) await this.#claim.remove(path);
    }
  }

  #nextFile(): string {
    const path = joinPath(this.#run, dataFile(this.#firstNumber + this.#files.length));
    this.#files.push(path);
    return path;
  }

  async #writeFiles(channel: Channel<Uint8Array[]>): Promise<void> {
    const { compression, shardSizeBytes } = this.#settings;
    while (await channel.hasNext()) {
      await this.#claim.add(this.#nextFile(), dataFileChunks(channel, compression, shardSizeBytes));
    }
  }
}
