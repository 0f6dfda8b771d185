// `verify` over a folder: each item by its content, and then against what names and neighbours say.
import { FileError } from "../files/file-error.ts";
import { faultOf } from "./faults.ts";
import type { Findings } from "./findings.ts";
import { type Folder, type Subject, wrongKind } from "./format.ts";
import { hasTellingEnding } from "./places/names.ts";
import type { Place } from "./places/place.ts";

/** Where a link back to a folder cannot be told from a new one, this ends the walk. */
const MAX_LEVELS = 32;

function levelOf(place: Place): number {
  const parent = place.parent();
  return parent ? levelOf(parent) + 1 : 0;
}

async function findLosses(folder: Folder, findings: Findings): Promise<void> {
  for (const { losses } of folder.evidence()) {
    for await (const loss of losses?.() ?? []) findings.fault(loss, folder.place.path);
  }
}

async function expectedIn(folder: Folder | undefined, item: Subject): Promise<string | undefined> {
  for (const evidence of folder?.evidence() ?? []) {
    const expected = await evidence.expected?.(item);
    if (expected) return expected;
  }
  return undefined;
}

async function check(subject: Subject, findings: Findings, parent: Folder | undefined): Promise<void> {
  const { foreign, place, onlyItemOf } = subject;
  if (onlyItemOf) await findLosses(onlyItemOf, findings);
  const expected = await expectedIn(onlyItemOf ?? parent, subject);
  if (foreign === "suspect" && (expected || !hasTellingEnding(place.name))) return subject.verify(findings);
  if (expected) throw subject.fault ?? wrongKind(expected, subject);
  // A folder may well hold the files of other programs.
  return foreign && parent ? findings.skip(place.path) : subject.verify(findings);
}

/** Checks what the user named or, given its `parent`, an item of a folder. Every fault goes to `findings`. */
export function verifySubject(subject: Subject, findings: Findings, parent?: Folder): Promise<void> {
  return check(subject, findings, parent).catch((error) => findings.fault(faultOf(error), subject.place.path));
}

/** Checks everything in a folder, at any depth. A link back to a folder is followed once. */
export async function verifyFolder(folder: Folder, findings: Findings): Promise<void> {
  const { id, place } = folder;
  if (id === undefined && levelOf(place) > MAX_LEVELS) {
    const reason = `expected at most ${MAX_LEVELS} levels of folders, found more (a link may lead back up)`;
    findings.isAbandoned = true;
    throw new FileError("TOO_LARGE", reason, { file: place.path });
  }
  if (id !== undefined && !findings.visit(id)) return;
  for (const item of await folder.items()) {
    await verifySubject(await folder.identify(item), findings, folder);
    if (findings.isAbandoned) return;
  }
  await findLosses(folder, findings);
}
