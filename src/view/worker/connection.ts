// The page's side of a worker.

import { onAbort } from "../../files/io/abort.ts";
import type { Explorer } from "../../inspect/explore/explorer.ts";
import type { Task } from "../../inspect/explore/task.ts";
import type { Answer, Call, Opening } from "./calls.ts";

type RequestOf<Method extends keyof Explorer> = Parameters<Explorer[Method]>[0];

/** Calls one of the explorer's methods. It rejects with an error whose message is for the user. */
export type Ask = <Method extends keyof Explorer>(
  method: Method,
  request?: RequestOf<Method>,
  task?: Task,
) => ReturnType<Explorer[Method]>;

let scriptUrl: string | undefined;

/** Chromium starts no module as a worker from a page on disk, so the script runs there as a classic one. */
function startWorker(): Worker {
  const parts = ['"use strict";', document.querySelector("script")?.textContent ?? ""];
  scriptUrl ??= URL.createObjectURL(new Blob(parts, { type: "text/javascript" }));
  return new Worker(scriptUrl);
}

/** Starts a worker for one path. The signal ends it at once, whatever it is doing, and frees all that it holds. */
export function connect(opening: Opening, signal: AbortSignal): Ask {
  const worker = startWorker();
  const waiting = new Map<number, (answer: Answer) => void>();
  let lastId = 0;
  let failure: string | undefined;

  worker.onmessage = ({ data }: MessageEvent<Answer>) => waiting.get(data.id)?.(data);
  worker.onerror = ({ message }) => {
    failure = message || "this browser did not start the worker that reads the files";
    for (const [id, settle] of waiting) settle({ id, error: failure });
  };
  worker.postMessage(opening);
  onAbort(signal, () => worker.terminate());

  function ask(method: keyof Explorer, request: unknown, task?: Task): Promise<unknown> {
    const id = ++lastId;
    return new Promise((resolve, reject) => {
      if (failure) throw new Error(failure);
      worker.postMessage({ id, method, request } satisfies Call);
      waiting.set(id, (answer) => {
        if ("progress" in answer) return task?.onProgress(answer.progress);
        waiting.delete(id);
        release();
        if ("error" in answer) reject(new Error(answer.error));
        else resolve(answer.result);
      });
      const release = onAbort(task?.signal, () => {
        waiting.delete(id);
        worker.postMessage({ id } satisfies Call);
        reject(task?.signal.reason);
      });
    });
  }
  return ask as Ask;
}
