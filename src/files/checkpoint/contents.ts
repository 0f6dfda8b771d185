// What stands behind an open checkpoint of either format: its tensors, and the names that lead to them.

import { TrackableObjectGraph } from "../../messages/model/trackable-object-graph.ts";
import type { OwnedTensor } from "../../tensor/dtypes.ts";
import { mismatch, show } from "../../wire/errors.ts";
import { FileError, inFile } from "../file-error.ts";
import { shared } from "../io/concurrency.ts";
import { bytesIn, type RangeChunk } from "../io/ranges.ts";
import type { ReadOptions } from "../io/source.ts";
import { aboutTensor, sizeOf, type TensorEntry, type TensorSet } from "../tensors.ts";
import { keyFinder, type Naming, nameWeights, OBJECT_GRAPH_KEY, VALUE_SUFFIX, type Weight } from "./names.ts";
import { storeTensor } from "./tensor-bytes.ts";
import { type Fetched, fetchPieces, type Piece, pieceChunks, type Variable, type Variables } from "./variables.ts";

const SHOWN_NAMESAKES = 4;

/** Its methods take their options complete, with those of the opening filled in. */
export class Contents {
  readonly variables: Variables;
  readonly opening: ReadOptions;
  readonly #place: { file: string };

  readonly #objects = shared(async (maxDepth: number | undefined, { signal }) => {
    const graph = await this.objectGraph({ ...this.opening, signal, maxDepth });
    const findKey = keyFinder(graph);
    const keyFor = (name: string): string | undefined =>
      [name, name + VALUE_SUFFIX, findKey(name.split("/"))].find((key) => key !== undefined && this.variables.has(key));
    return { graph, findKey, keyFor };
  });

  readonly #naming = shared(async (maxDepth: number | undefined, { signal }) => {
    const { graph, keyFor } = await this.#objects(maxDepth, { signal });
    return nameWeights(this.variables, graph, keyFor, (key) => this.#checksumOf(key, { ...this.opening, signal }));
  });

  constructor(prefix: string, variables: Variables, opening: ReadOptions) {
    this.variables = variables;
    this.opening = opening;
    this.#place = { file: prefix };
  }

  async objectGraph(options: ReadOptions): Promise<TrackableObjectGraph | undefined> {
    if (!this.variables.has(OBJECT_GRAPH_KEY)) return undefined;
    const { data } = await this.read(OBJECT_GRAPH_KEY, options);
    const { maxDepth } = options;
    return inFile(this.#place, () => TrackableObjectGraph.decode(data[0] as Uint8Array, { maxDepth }));
  }

  async keyOf(objectPath: readonly string[], options: ReadOptions): Promise<string | undefined> {
    return (await this.#objects(options.maxDepth, options)).findKey(objectPath);
  }

  naming(options: ReadOptions): Promise<Naming> {
    return this.#naming(options.maxDepth, options);
  }

  /** The key that a key, an object path or a variable's own name stands for. */
  async resolve(name: string, options: ReadOptions): Promise<string> {
    if (this.variables.has(name)) return name;
    // This much needs no object graph, which may be damaged.
    if (this.variables.has(name + VALUE_SUFFIX)) return name + VALUE_SUFFIX;
    const key = (await this.#objects(options.maxDepth, options)).keyFor(String(name));
    if (key !== undefined) return key;
    const { weights, namesakes } = await this.naming(options);
    const weight = weights.get(name);
    if (weight) return weight.keys[0];
    const names = namesakes.get(name);
    if (!names) {
      throw new FileError(
        "NOT_FOUND",
        mismatch("a name, a key or an object path of this checkpoint", name),
        this.#place,
      );
    }
    const reason = `expected one variable named ${show(name)}, found ${names.length}`;
    const examples = names.slice(0, SHOWN_NAMESAKES).map(show).join(" or ");
    throw new FileError("AMBIGUOUS", `${reason} (use a name such as ${examples})`, this.#place);
  }

  /** Takes a key that `resolve` gave. */
  variable(key: string): Variable {
    return this.variables.get(key) as Variable;
  }

  async read(name: string, options: ReadOptions, fetched?: Fetched): Promise<OwnedTensor> {
    const variable = this.variable(await this.resolve(name, options));
    try {
      return { ...((await variable.read(options, fetched)) as OwnedTensor), shape: [...variable.shape] };
    } catch (error) {
      throw aboutTensor(name, error);
    }
  }

  async readMany(names: readonly string[], options: ReadOptions): Promise<Map<string, OwnedTensor>> {
    const keys = new Map<string, string>();
    for (const name of names) keys.set(name, await this.resolve(name, options));
    const wanted = new Set(keys.values());
    const pieces = await this.#pieces(wanted, options);
    const fetched = await fetchPieces(pieces, options).catch((error) => this.#blame(error, options));
    const tensors = new Map<string, OwnedTensor>();
    for (const [name, key] of keys) {
      // A second name of one variable is read on its own, so that changing one tensor leaves the other alone.
      tensors.set(name, await this.read(name, options, wanted.delete(key) ? fetched : undefined));
    }
    return tensors;
  }

  /** Each variable once, under its own name. */
  async tensors(): Promise<TensorSet> {
    const { weights } = await this.naming(this.opening);
    return new Map(Array.from(weights, ([name, weight]) => [name, this.#entryOf(weight)]));
  }

  #entryOf({ keys: [key], dtype, shape }: Weight): TensorEntry {
    const { stored } = this.variable(key);
    const size = Number(stored?.entry.size);
    // Slices have to be put together, and a size that is wrong is for `read` to report.
    const isWhole = stored?.isPlain && stored.entry.slices.length === 0 && size === sizeOf({ dtype, shape });
    const chunks = (): AsyncIterable<Uint8Array> => bytesIn(this.chunks([key], this.opening));
    return { dtype, shape, read: () => this.read(key, this.opening), stored: isWhole ? { size, chunks } : undefined };
  }

  /** The stored bytes of some tensors that are `isPlain`, checked, a little at a time. */
  async *chunks(keys: readonly string[], options: ReadOptions): AsyncGenerator<RangeChunk<Piece>> {
    const pieces = await this.#pieces(keys, options);
    try {
      yield* pieceChunks(pieces, options);
    } catch (error) {
      await this.#blame(error, options);
    }
  }

  /** Where the bytes of these keys are. A V1 checkpoint has no pieces. */
  async #pieces(keys: Iterable<string>, options: ReadOptions): Promise<Piece[]> {
    const lists = Array.from(keys, (key) =>
      this.variable(key)
        .stored?.pieces(options)
        .catch((error) => Promise.reject(aboutTensor(key, error))),
    );
    const found = await Promise.all(lists).catch((error) => this.#blame(error, options));
    return found.flatMap((pieces) => pieces ?? []);
  }

  /** Throws an error met in reading pieces, or `CHANGED` if its cause is that the checkpoint was replaced. */
  async #blame(error: unknown, options: ReadOptions): Promise<never> {
    const [first] = this.variables.values();
    if (first?.stored) return first.stored.blame(error, options);
    throw error;
  }

  /** The index has it, unless the tensor is in slices. */
  async #checksumOf(key: string, options: ReadOptions): Promise<number> {
    const entry = this.variable(key).stored?.entry;
    return entry?.slices.length === 0 ? entry.crc32c : storeTensor(await this.read(key, options), key).checksum;
  }
}
