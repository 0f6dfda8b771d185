// A version of several files cannot take the place of another in one step. So its writer first stores a journal of the
// steps. If the writer is killed, readers see through the journal what the steps would have left, and the next writer
// takes the steps or undoes them.

import { decodeUtf8, encodeUtf8 } from "../../wire/bytes.ts";
import { groupBy } from "../collections.ts";
import { familyOf } from "../find/names.ts";
import type { AbortOptions } from "./abort.ts";
import { mapLimited } from "./concurrency.ts";
import { type AnyDirectory, type Directory, findBytes, findFile, listNames, openFile } from "./directory.ts";
import { baseName, childPath, joinPath, parentOf } from "./paths.ts";
import { fingerprintOf } from "./source.ts";

/** Moves a staged file to `path`. Without `staged`, it removes that path. */
export interface Step {
  path: string;
  staged?: string | undefined;
}

interface LoggedStep extends Step {
  /** The fingerprint of the file at `path` before the first step, and after this one. Null stands for no file. */
  before: string | null;
  after: string | null;
}

interface Journal {
  version: typeof JOURNAL_VERSION;
  /** The journal's folder, as its writer knew it. A reader may have opened the directory further up or down. */
  folder: string;
  steps: LoggedStep[];
}

/** How far the steps of a journal have come. */
export interface Progress {
  /** Whether the earlier version has been touched, or the new one is whole. From then on, the new one counts. */
  isCommitted: boolean;
  steps: readonly LoggedStep[];
  /** The steps that may still have to be taken. */
  left: readonly Step[];
}

const JOURNAL_VERSION = 1;

/** The path of a hidden file that belongs to the writers of a key, such as `model.index`. */
export function workPath(key: string, ending: string): string {
  return childPath(parentOf(key), `.${baseName(key)}.${ending}`);
}

export function journalPath(key: string): string {
  return workPath(key, "journal");
}

/** The key's name, if this is the name of a journal. */
export function journalKey(name: string): string | undefined {
  return /^\.(.+)\.journal$/s.exec(name)?.[1];
}

async function stateOf(directory: AnyDirectory, path: string, options: AbortOptions): Promise<string | null> {
  const file = await findFile(directory, path, options);
  return file ? fingerprintOf(file, options) : null;
}

/** Looks at the files that the steps will change and at those that they will move. */
export async function encodeJournal(directory: Directory, key: string, steps: readonly Step[]): Promise<Uint8Array> {
  const logged = await mapLimited(steps, async ({ path, staged }) => ({
    path,
    staged,
    before: await stateOf(directory, path, {}),
    after: staged ? await fingerprintOf(await openFile(directory, staged), {}) : null,
  }));
  const journal: Journal = { version: JOURNAL_VERSION, folder: parentOf(key), steps: logged };
  return encodeUtf8(JSON.stringify(journal));
}

/** Undefined for a file of this name that is no journal of ours, or one whose files this directory does not reach. */
function decodeSteps(bytes: Uint8Array, key: string): LoggedStep[] | undefined {
  try {
    const { version, folder, steps }: Journal = JSON.parse(decodeUtf8(bytes) ?? "");
    const here = (path: string): string => {
      if (folder === parentOf(key)) return joinPath(path);
      return joinPath(
        parentOf(key),
        path.startsWith(childPath(folder, "")) ? path.slice(childPath(folder, "").length) : "..",
      );
    };
    if (version !== JOURNAL_VERSION) return undefined;
    return steps.map((step) => ({ ...step, path: here(step.path), staged: step.staged && here(step.staged) }));
  } catch {
    return undefined;
  }
}

/** A set of shards with another count has other names, so only a listing shows it. */
async function hasOtherShards(
  directory: AnyDirectory,
  key: string,
  known: ReadonlyMap<string, unknown>,
  options: AbortOptions,
): Promise<boolean> {
  if (!directory.list || familyOf(key) !== key) return false;
  const paths = (await listNames(directory, parentOf(key), options)).map((name) => childPath(parentOf(key), name));
  return paths.some((path) => !known.has(path) && familyOf(path) === key);
}

/**
 * How far a key's unfinished replacement has come. Undefined if there is none, or if another program has written there
 * since: a file is then in a state that no step leaves it in.
 */
export async function readProgress(
  directory: AnyDirectory,
  key: string,
  options: AbortOptions,
): Promise<Progress | undefined> {
  const bytes = await findBytes(directory, journalPath(key), options);
  const steps = bytes && decodeSteps(bytes, key);
  if (!steps) return undefined;
  // Staged files are looked for first, since a live writer moves them to the paths that are looked at next.
  const isMoved = await mapLimited(
    steps,
    async ({ staged }) => !!staged && !(await findFile(directory, staged, options)),
  );
  const byPath = groupBy(steps, ({ path }) => path);
  const states = await mapLimited([...byPath.keys()], (path) => stateOf(directory, path, options));
  const moved = new Set(steps.filter((_, at) => isMoved[at]));
  let [isTouched, isWhole, hasLost] = [false, true, false];
  for (const [at, ofPath] of [...byPath.values()].entries()) {
    const [state, { before }] = [states[at], ofPath[0]];
    const lastMoved = ofPath.findLastIndex((step) => moved.has(step));
    const isExpected =
      (lastMoved < 0 && state === before) || ofPath.slice(Math.max(0, lastMoved)).some(({ after }) => after === state);
    if (!isExpected && (state ?? before) !== null) return undefined;
    // Only undoing removes a file that a step has added.
    hasLost ||= !isExpected;
    isTouched ||= before !== null && (state !== before || lastMoved >= 0);
    isWhole &&= state === ofPath.at(-1)?.after;
  }
  const isCommitted = isTouched || isWhole;
  if (isCommitted && (hasLost || (await hasOtherShards(directory, key, byPath, options)))) return undefined;
  return { isCommitted, steps, left: steps.slice(isMoved.lastIndexOf(true) + 1) };
}
