// The types here are the parts of the DOM's that we use, so that the declarations compile without its library.

import { FileError, wrongArgument } from "../file-error.ts";
import { abortable } from "./abort.ts";
import type { Directory } from "./directory.ts";
import { type MemoryDirectory, memoryDirectory } from "./memory.ts";

interface PageFile extends Blob {
  readonly name: string;
  readonly webkitRelativePath?: string;
}

interface DroppedItem {
  readonly kind: string;
  getAsFile(): PageFile | null;
  webkitGetAsEntry?(): object | null;
}

type Callbacks<T> = (resolve: (value: T) => void, reject: (error: unknown) => void) => void;

interface Entry {
  name: string;
  isDirectory: boolean;
  file: Callbacks<PageFile>;
  createReader(): { readEntries: Callbacks<Entry[]> };
}

type List<T> = Iterable<T> | ArrayLike<T>;
type Pair = [path: string, file: PageFile];

/** The `files` of an input, any list of `File`s, or the `dataTransfer` of a drop or its `items`. */
export type PageFiles = List<PageFile | DroppedItem> | { readonly items: List<DroppedItem> };

const EXPECTED = "the files of an input, an array of Files, or the dataTransfer of a drop";

async function* filesBelow(entry: Entry, path: string): AsyncGenerator<Pair> {
  if (!entry.isDirectory) return yield [path, await new Promise<PageFile>((...settle) => entry.file(...settle))];
  const reader = entry.createReader();
  // Chromium gives a hundred entries at a time.
  for (;;) {
    const entries = await new Promise<Entry[]>((...settle) => reader.readEntries(...settle));
    if (entries.length === 0) return;
    for (const each of entries) yield* filesBelow(each, `${path}/${each.name}`);
  }
}

/** The files of one item, by their paths. A dropped item is void once its event has been handled, so this does not wait. */
export function filesOf(item: PageFile | DroppedItem): AsyncIterable<Pair> | Pair[] {
  if (typeof (item as DroppedItem | undefined)?.getAsFile === "function") {
    const entry = (item as DroppedItem).webkitGetAsEntry?.() as Entry | null | undefined;
    if (entry?.isDirectory) return filesBelow(entry, entry.name);
    const file = (item as DroppedItem).getAsFile();
    return file ? filesOf(file) : [];
  }
  const file = item as PageFile | undefined;
  if (typeof file?.name !== "string" || typeof file.slice !== "function") throw wrongArgument("a File", item);
  return [[file.webkitRelativePath || file.name, file]];
}

async function gather(groups: readonly (AsyncIterable<Pair> | Pair[])[]): Promise<MemoryDirectory> {
  const pairs: Pair[] = [];
  for (const group of groups) for await (const pair of group) pairs.push(pair);
  const paths = new Set<string>();
  for (const [path] of pairs) {
    if (paths.has(path)) throw new FileError("AMBIGUOUS", "expected one file for this path, found two", { file: path });
    paths.add(path);
  }
  const top = pairs[0]?.[0].replace(/\/.*/s, "/") ?? "";
  const isOneFolder = top.endsWith("/") && pairs.every(([path]) => path.startsWith(top));
  return memoryDirectory(pairs.map(([path, file]) => [isOneFolder ? path.slice(top.length) : path, file] as const));
}

/**
 * A read-only directory of the files that a page was given. If they are one folder, that folder is the root. For a
 * drop, call it before the event's handler awaits anything.
 */
export function filesDirectory(files: PageFiles): Directory {
  const list = Object(files) === files && "items" in files ? files.items : files;
  if (Object(list) !== list || !(Symbol.iterator in list || "length" in list)) throw wrongArgument(EXPECTED, files);
  const groups = Array.from(list, filesOf);
  let gathering: Promise<MemoryDirectory> | undefined;
  const gathered = (signal: AbortSignal | undefined): Promise<MemoryDirectory> => {
    gathering ??= gather(groups);
    return abortable(gathering, signal);
  };
  return {
    open: async (path, options) => (await gathered(options?.signal)).open(path, options),
    list: async (path, options) => (await gathered(options?.signal)).list(path, options),
  };
}
