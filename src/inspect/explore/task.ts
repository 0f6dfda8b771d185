import type { Context, InspectProgress } from "../context.ts";

/** One piece of work that a person waits for, and may give up. */
export interface Task {
  signal: AbortSignal;
  onProgress(progress: InspectProgress): void;
}

/** The settings with which a reader reports to a task, and stops with it. */
export function taskContext(context: Context, { signal, onProgress }: Task): Context {
  return { ...context, limits: { ...context.limits, signal }, onProgress };
}
