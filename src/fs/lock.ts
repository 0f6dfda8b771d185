// Each rival makes a file of its own and then looks for the others'. Of two, at least one sees the other and steps
// back. Unlike one shared lock file, this lets a dead writer's lock be removed without a race.

import { constants, existsSync, readdirSync, rmSync, statSync, writeFileSync } from "node:fs";
import { rm, writeFile } from "node:fs/promises";
import { basename, dirname, join } from "node:path";
import { clearInterval, setInterval } from "node:timers";
import { Retries } from "../files/io/concurrency.ts";
import { LEASE_MS, RENEWAL_MS, type Unlock } from "../files/io/directory.ts";
import { digest, isOwnerAlive, ownedName, ownerPrefix } from "./owners.ts";
import { makeFolder } from "./write.ts";

/** Whether a name in a folder is that of a lock. */
export function isLock(name: string): boolean {
  return /^\.[\da-f-]+\.\d+\.lock$/.test(name);
}

/** Removes the locks and temporary files among these names whose owners have died. */
export function removeOrphans(folder: string, names: readonly string[]): void {
  for (const name of names) {
    try {
      if (isOwnerAlive(name) === false) rmSync(join(folder, name), { force: true });
    } catch {
      // Another user's file in a shared folder does no harm.
    }
  }
}

/** It does not wait between its steps, so rivals in one thread never tie. */
function tryLock(own: string, ending: string, steal: boolean): boolean {
  const folder = dirname(own);
  writeFileSync(own, "lock");
  let isHeld = false;
  try {
    // The disk's own clock, which all machines share.
    const now = statSync(own).mtimeMs;
    const names = readdirSync(folder);
    removeOrphans(folder, names);
    for (const name of names.filter((each) => each.endsWith(`.${ending}`) && each !== basename(own))) {
      const rival = statSync(join(folder, name), { throwIfNoEntry: false });
      if (!rival) continue;
      if (!steal && (isOwnerAlive(name) ?? now - rival.mtimeMs <= LEASE_MS)) return false;
      // Nothing else would ever remove the files that an owner on another machine was filling.
      const filling = steal
        ? []
        : names.filter((each) => each.endsWith(".tmp") && ownerPrefix(each) === ownerPrefix(name));
      for (const each of [name, ...(ownerPrefix(name) ? filling : [])]) rmSync(join(folder, each), { force: true });
    }
    isHeld = true;
    return true;
  } finally {
    if (!isHeld) rmSync(own, { force: true });
  }
}

function hold(own: string): Unlock {
  // From scratch, which bucket mounts allow, and without making a lock anew that was taken away.
  const flag = constants.O_WRONLY | constants.O_TRUNC;
  const renew = (): Promise<void> => writeFile(own, "lock", { flag }).catch(() => {});
  const renewal = setInterval(renew, RENEWAL_MS).unref();
  function unlock(): Promise<void> {
    clearInterval(renewal);
    return rm(own, { force: true });
  }
  return Object.assign(unlock, { isHeld: () => existsSync(own) });
}

/** Locks a path against other processes, unless one holds it. It also removes what dead ones left in that folder. */
export async function lockPath(target: string, steal: boolean): Promise<Unlock | undefined> {
  const ending = `${digest(basename(target))}.lock`;
  const own = join(dirname(target), ownedName(ending));
  await makeFolder(dirname(target));
  // Two that start together may both step back.
  const retries = new Retries({ count: 3, firstMs: 4 });
  while (!tryLock(own, ending, steal)) if (!(await retries.next())) return undefined;
  return hold(own);
}
