// Pages of a sequence that can only be read forwards, in memory that does not grow with it.

import type { InspectProgress } from "../context.ts";
import type { Task } from "./task.ts";

/** Items that follow one another. They can be taken until the next batch is asked for. */
export interface Batch<Item, Mark> {
  count: number;
  take(index: number): Item;
  progress?: InspectProgress;
  /** Set now and then, where reading can start again at this batch. */
  mark?: Mark | undefined;
}

/** Reads from the start, or from a mark that an earlier reading gave. */
export type Sequence<Item, Mark> = (from?: Mark) => AsyncGenerator<Batch<Item, Mark>>;

/** Some items, from the one numbered `start` on. `total` is known once the end has been seen. */
export interface Page<Item> {
  start: number;
  items: Item[];
  total: number | undefined;
}

interface Cursor<Item, Mark> {
  batches: AsyncGenerator<Batch<Item, Mark>>;
  batch?: Batch<Item, Mark> | undefined;
  /** The number of the batch's first item. */
  start: number;
}

/** How many items a page has, unless they are large. */
export const PAGE_ITEMS = 25;

const PAGE_BYTES = 0x2000000;

/** It keeps its place after each page, since a compressed file can only be entered by inflating all that comes before. */
export class Pager<Item extends { size: number }, Mark> {
  readonly #sequence: Sequence<Item, Mark>;
  readonly #marks: { start: number; mark: Mark }[] = [];
  #total: number | undefined;
  #cursor: Cursor<Item, Mark> | undefined;
  #page: Page<Item> | undefined;
  #queue: Promise<unknown> = Promise.resolve();

  constructor(sequence: Sequence<Item, Mark>) {
    this.#sequence = sequence;
  }

  /** The page that starts at an item, or the last page if there is no such item. */
  page(start: number, task: Task): Promise<Page<Item>> {
    return this.#inTurn(async () => {
      if (this.#page?.start !== start) {
        let items = start < (this.#total ?? Number.POSITIVE_INFINITY) ? await this.#read(start, task) : [];
        let first = start;
        if (items.length === 0) {
          const total = await this.#count(task);
          first = Math.max(0, Math.ceil(total / PAGE_ITEMS) - 1) * PAGE_ITEMS;
          items = await this.#read(first, task);
          // Large items make short pages.
          while (items.length > 0 && first + items.length < total) {
            first += items.length;
            items = await this.#read(first, task);
          }
        }
        this.#page = { start: first, items, total: undefined };
      }
      return { ...this.#page, total: this.#total };
    });
  }

  /** One item, and the number of all if that is known. */
  async item(index: number, task: Task): Promise<{ item: Item | undefined; total: number | undefined }> {
    // The page at hand, then the one that paging would come to, then one that starts with it in case that is short.
    for (const first of [this.#page?.start ?? [], index - (index % PAGE_ITEMS), index].flat()) {
      const { start, items, total } = await this.page(first, task);
      if (items[index - start]) return { item: items[index - start], total };
    }
    return { item: undefined, total: this.#total };
  }

  /** Reads to the end, unless that has been seen. */
  count(task: Task): Promise<number> {
    return this.#inTurn(() => this.#count(task));
  }

  #inTurn<T>(work: () => Promise<T>): Promise<T> {
    const result = this.#queue.then(work);
    this.#queue = result.catch(() => {});
    return result;
  }

  async #count(task: Task): Promise<number> {
    if (this.#total === undefined) await this.#seek(Number.POSITIVE_INFINITY, task);
    return this.#total as number;
  }

  async #read(start: number, task: Task): Promise<Item[]> {
    const items: Item[] = [];
    // The batch after the page is fetched too, to know whether this page is the last.
    for (let bytes = 0; ; bytes += items[items.length - 1].size) {
      const { batch, start: first } = await this.#seek(start + items.length, task);
      if (!batch || items.length === PAGE_ITEMS || bytes >= PAGE_BYTES) return items;
      items.push(batch.take(start + items.length - first));
    }
  }

  /** Moves to the batch that holds an item. At the end there is none. */
  async #seek(index: number, { signal, onProgress }: Task): Promise<Cursor<Item, Mark>> {
    const nearest = this.#marks.findLast(({ start }) => start <= index);
    let cursor = this.#cursor;
    if (!cursor || cursor.start > index || cursor.start + (cursor.batch?.count ?? 0) < (nearest?.start ?? 0)) {
      await cursor?.batches.return(undefined);
      cursor = { batches: this.#sequence(nearest?.mark), start: nearest?.start ?? 0 };
      this.#cursor = cursor;
    }
    while (index >= cursor.start + (cursor.batch?.count ?? 0)) {
      signal.throwIfAborted();
      // A reading that has failed would look ended to the next call.
      this.#cursor = undefined;
      const { done, value } = await cursor.batches.next();
      this.#cursor = cursor;
      cursor.start += cursor.batch?.count ?? 0;
      cursor.batch = done ? undefined : value;
      if (done) {
        this.#total = cursor.start;
        break;
      }
      if (value.progress) onProgress(value.progress);
      const isNew = cursor.start > (this.#marks.at(-1)?.start ?? 0);
      if (value.mark !== undefined && isNew) this.#marks.push({ start: cursor.start, mark: value.mark });
    }
    return cursor;
  }
}
