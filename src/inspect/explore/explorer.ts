// All that a person can ask about one path. Each answer is plain data, read when it is asked for.

import { notFound } from "../../files/file-error.ts";
import { shared } from "../../files/io/concurrency.ts";
import type { AnyDirectory } from "../../files/io/directory.ts";
import type { Snapshot } from "../../files/snapshot/open.ts";
import type { TensorSet } from "../../files/tensors.ts";
import type { VariableFacts } from "../checkpoint.ts";
import type { Context } from "../context.ts";
import { faultAt, faultOf, isDataError, problemOf } from "../faults.ts";
import type { Verification } from "../findings.ts";
import { identifyItem } from "../identify.ts";
import { verifyPlace } from "../inspect.ts";
import { directoryPlace, type Place, placeAt } from "../place.ts";
import { verifySelection } from "../selection.ts";
import type { Weights } from "../subject.ts";
import { type TensorFacts, tensorFacts } from "../weights.ts";
import { contentNodes } from "./content.ts";
import { type Chart, type ChartRequest, type LogFacts, Logs, type Media, type MediaRequest } from "./logs.ts";
import { type TensorSummary, tensorSummary } from "./numbers.ts";
import { type Overview, overviewOf } from "./overview.ts";
import { type Page, Pager } from "./pager.ts";
import { type Entry, elementSequence, type RecordMark, recordSequence } from "./records.ts";
import { type DatasetStatistics, elementStatistics, recordStatistics } from "./statistics.ts";
import { type ItemFacts, itemFacts, itemPaths, logsIn, targetAt } from "./target.ts";
import { type Task, taskContext } from "./task.ts";
import { type Branch, branchOf, rowsOf, type TreeRow } from "./tree.ts";

/** A record or an element, with its first fields. */
export interface RecordRow extends Omit<Entry, "open"> {
  fields: TreeRow[];
  fieldCount: number;
  /** Its fields are a plainer form of a message. */
  hasMessage: boolean;
  problem: string | undefined;
}

/** The children of a node, in the tree of the file itself, or in one of a record's two. */
export interface BranchRequest {
  record?: { index: number; tree: "fields" | "message" } | undefined;
  /** The positions that lead to the node. */
  path: number[];
  start: number;
}

/** The weights, or what is known of them in spite of a problem. */
export interface WeightList {
  tensors: TensorFacts[];
  caveat?: string | undefined;
  problem?: string | undefined;
}

/** A table has no use for more columns. A record's tree has all its fields. */
const TABLE_FIELDS = 64;

/** The records of so many bytes are counted unasked. More could keep a slow connection busy for long. */
const COUNTED_BYTES = 0x1000000;
const COUNTED_FILES = 64;

function recordRow({ open, ...entry }: Entry): RecordRow {
  const { fields, message, problem } = open();
  return {
    ...entry,
    fields: rowsOf(fields, 0, TABLE_FIELDS),
    fieldCount: fields.length,
    hasMessage: !!message,
    problem,
  };
}

/** The result of the first call that succeeds serves all later ones. */
function once<T>(work: () => Promise<T>): () => Promise<T> {
  const run = shared<undefined, T>(work);
  return () => run(undefined);
}

/** Every method takes one request and then a task, so that it can be called from another thread. */
export class Explorer {
  readonly #directory: AnyDirectory;
  readonly #context: Context;
  readonly #place: Place;

  readonly #target = once(() => targetAt(this.#place, this.#context));
  readonly #overview = once(async () => overviewOf(await this.#target()));
  readonly #content = once(async () => contentNodes((await this.#target()).subject, this.#context));

  readonly #logs = once(async () => {
    const { logPath = this.#place.path } = await this.#overview();
    return new Logs(() => this.#look(logPath), this.#context);
  });

  /** What an unfinished snapshot holds so far is shown, beside the reason why it is not whole. */
  readonly #snapshot = once(async (): Promise<{ snapshot?: Snapshot | undefined; problem?: string | undefined }> => {
    const { snapshot, place } = (await this.#target()).subject;
    const finished = await snapshot?.().catch(faultOf);
    if (!isDataError(finished)) return { snapshot: finished };
    const lenient = await identifyItem(place, { ...this.#context, allowUnfinished: true });
    return { snapshot: await lenient.snapshot?.(), ...problemOf(faultAt(finished, place)) };
  });

  readonly #pager = once(async (): Promise<Pager<Entry, RecordMark>> => {
    const { snapshot } = await this.#snapshot();
    const context = this.#context;
    return new Pager(
      snapshot ? elementSequence(snapshot, this.#place, context) : recordSequence(await this.#files(), context),
    );
  });

  readonly #weights = once(async (): Promise<{ tensors: TensorSet; caveat: Weights["caveat"] }> => {
    const weights = await (await this.#target()).subject.weights?.();
    return { tensors: (await weights?.tensors()) ?? new Map(), caveat: weights?.caveat };
  });

  constructor(directory: AnyDirectory, path: string, limits: Context["limits"]) {
    this.#directory = directory;
    // A view loses nothing by passing over names from a newer TensorFlow.
    this.#context = { limits, ignoreUnknown: true };
    this.#place = this.#look(path);
  }

  async overview(): Promise<Overview> {
    const overview = await this.#overview();
    return { ...overview, problem: overview.problem ?? (await this.#snapshot()).problem };
  }

  /** The paths of what is in the folder or the dataset. */
  async items(): Promise<string[]> {
    return itemPaths(await this.#target());
  }

  item(path: string): Promise<ItemFacts> {
    return itemFacts(placeAt(this.#place.root, path), this.#context);
  }

  /** The page that starts at a record, or the last one if there is no such record. */
  async page(start: number, task: Task): Promise<Page<RecordRow>> {
    const page = await (await this.#pager()).page(start, task);
    return { ...page, items: page.items.map(recordRow) };
  }

  async record(index: number, task: Task): Promise<{ record: RecordRow | undefined; total: number | undefined }> {
    const { item, total } = await (await this.#pager()).item(index, task);
    return { record: item && recordRow(item), total };
  }

  /** The number of records, if they are so few that counting them is quick. */
  async quickCount(_: undefined, task: Task): Promise<number | undefined> {
    const { snapshot } = await this.#snapshot();
    const stated = await snapshot?.cardinality();
    if (stated !== undefined && stated >= 0) return stated;
    const paths = snapshot?.files ?? (await this.#files()).map(({ path }) => path);
    if (paths.length > COUNTED_FILES) return undefined;
    let bytes = 0;
    for (const path of paths) bytes += (await this.#place.root.finder.open(path))?.size ?? 0;
    return bytes <= COUNTED_BYTES ? (await this.#pager()).count(task) : undefined;
  }

  /** From the first records, or from `all`. */
  async statistics({ all }: { all: boolean }, task: Task): Promise<DatasetStatistics> {
    const context = { ...taskContext(this.#context, task), all };
    const { snapshot } = await this.#snapshot();
    return snapshot
      ? elementStatistics(snapshot, this.#place, context)
      : recordStatistics(await this.#files(), context);
  }

  async branch({ record, path, start }: BranchRequest, task: Task): Promise<Branch> {
    if (!record) return branchOf(await this.#content(), path, start);
    const { item } = await (await this.#pager()).item(record.index, task);
    return branchOf(item?.open()[record.tree] ?? [], path, start);
  }

  async weights(): Promise<WeightList> {
    const weights = await this.#weights().catch(faultOf);
    if (!isDataError(weights)) return { tensors: tensorFacts(weights.tensors), caveat: weights.caveat };
    // A checkpoint's index lists its variables even when their data is lost.
    const { variables = [] }: VariableFacts = (await this.#overview()).report ?? {};
    const tensors = variables.map(({ ownName, keys: _, ...layout }) => ({ name: ownName, ...layout }));
    return { tensors, ...problemOf(faultAt(weights, this.#place)) };
  }

  async tensor(name: string, task: Task): Promise<TensorSummary> {
    const entry = (await this.#weights()).tensors.get(name);
    if (!entry) throw notFound(name);
    return tensorSummary(name, entry, taskContext(this.#context, task));
  }

  /** Whether the folder is worth opening anew, as that of a job which has begun since: it was empty, or has got logs. */
  async hasBegun(): Promise<boolean> {
    const { subject } = await this.#target();
    const now = this.#look(this.#place.path);
    if (subject.items?.length === 0 && (await now.root.finder.names(subject.place.path)).length > 0) return true;
    return (await logsIn(now)) !== "none";
  }

  /** Reads what the logs have gained. */
  async updateLogs(_: undefined, task: Task): Promise<void> {
    await (await this.#logs()).update(task);
  }

  /** Undefined if nothing has changed since that version. */
  async logs(known: number | undefined): Promise<LogFacts | undefined> {
    const logs = await this.#logs();
    return logs.version === known ? undefined : logs.facts();
  }

  async chart(request: ChartRequest): Promise<Chart> {
    return (await this.#logs()).chart(request);
  }

  async media(request: MediaRequest): Promise<Media> {
    return (await this.#logs()).media(request);
  }

  async verify(_: undefined, task: Task): Promise<Verification> {
    const context = taskContext(this.#context, task);
    const { dataset, folder } = await this.#target();
    if (!dataset || folder) return verifyPlace(this.#place, context);
    const { root } = this.#place;
    return verifySelection({ places: dataset.places, lost: dataset.lost.map((error) => ({ error, root })) }, context);
  }

  /** A place of a new search, which sees the files as they are now. */
  #look(path: string): Place {
    return placeAt(directoryPlace(this.#directory, this.#context.limits).root, path);
  }

  async #files(): Promise<Place[]> {
    const { dataset, subject } = await this.#target();
    return dataset?.places ?? [subject.place];
  }
}
