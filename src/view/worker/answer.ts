// The worker's side: it opens one path, and answers calls about it.

import { withoutOption } from "../../files/file-error.ts";
import { memoryDirectory } from "../../files/io/memory.ts";
import type { InspectProgress } from "../../inspect/context.ts";
import { Explorer } from "../../inspect/explore/explorer.ts";
import { isDataError } from "../../inspect/faults.ts";
import type { Answer, Call, Opening } from "./calls.ts";
import { chosenFile, servedDirectory } from "./directories.ts";

const PROGRESS_MS = 100;

function send(answer: Answer): void {
  postMessage(answer);
}

function explorerFor({ origin, path, limits }: Opening): Explorer {
  const directory =
    "url" in origin
      ? servedDirectory(origin.url)
      : memoryDirectory(Array.from(origin.files, ([name, file]) => [name, chosenFile(name, file)] as const));
  return new Explorer(directory, path, limits);
}

/** Runs until the page ends the worker. */
export function answerCalls(): void {
  const running = new Map<number, AbortController>();
  let opening: Opening;
  let explorer: Explorer | undefined;

  async function answer({ id, method, request }: Required<Call>): Promise<void> {
    const stop = new AbortController();
    let reportedAt = 0;
    function onProgress(progress: InspectProgress): void {
      if (Date.now() - reportedAt < PROGRESS_MS) return;
      reportedAt = Date.now();
      send({ id, progress });
    }
    running.set(id, stop);
    try {
      explorer ??= explorerFor(opening);
      send({ id, result: await explorer[method](request as never, { signal: stop.signal, onProgress }) });
    } catch (error) {
      send({ id, error: isDataError(error) ? withoutOption(error) : String(error) });
    } finally {
      running.delete(id);
    }
  }

  self.onmessage = ({ data }: MessageEvent<Opening | Call>) => {
    if ("origin" in data) opening = data;
    else if (data.method) void answer(data as Required<Call>);
    else running.get(data.id)?.abort();
  };
}
