import { abortable } from "./abort.ts";

/** Enough to hide a network's delays, and far below any system's limit on open files. */
const MOST_AT_ONCE = 16;

interface Line {
  running: number;
  /** Those who wait, in two stacks, since `shift` takes long on a long array. */
  front: (() => void)[];
  back: (() => void)[];
}

const lines = /* @__PURE__ */ new WeakMap<object, Line>();

function leave(line: Line): void {
  if (line.front.length === 0) line.front = line.back.splice(0).reverse();
  const next = line.front.pop();
  if (next) next();
  else line.running--;
}

/** Runs `work` once few enough other calls for the same owner are running. An abort gives up the turn at once. */
export async function inTurn<T>(
  owner: object,
  work: () => Promise<T> | T,
  signal: AbortSignal | undefined,
): Promise<T> {
  const line = lines.get(owner) ?? { running: 0, front: [], back: [] };
  lines.set(owner, line);
  let turn: Promise<void> | undefined;
  if (line.running < MOST_AT_ONCE) line.running++;
  else turn = new Promise((resolve) => line.back.push(resolve));
  try {
    if (turn) await abortable(turn, signal);
    signal?.throwIfAborted();
    return await abortable(work(), signal);
  } finally {
    if (turn) turn.then(() => leave(line));
    else leave(line);
  }
}
