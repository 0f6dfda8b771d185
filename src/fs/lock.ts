// Each rival makes a file of its own and then looks for the others'. Of two, at least one sees the other and steps
// back. Unlike one shared lock file, this lets a dead writer's lock be removed without a race.
import { readdirSync, rmSync, statSync, writeFileSync } from "node:fs";
import { rm, writeFile } from "node:fs/promises";
import { basename, dirname, join } from "node:path";
import { clearInterval, setInterval } from "node:timers";
import { setTimeout as sleep } from "node:timers/promises";
import type { Unlock } from "../files/io/writable-directory.ts";
import { digest, isOrphan, ownedName } from "./owners.ts";
import { makeFolder } from "./write.ts";

/** A process on another machine cannot be asked, so a holder renews its lock, and one that is not renewed lapses. */
const LEASE_MS = 30_000;
const RENEWAL_MS = 5000;
/** Two that start together may both step back, so each tries again after a random pause. */
const ATTEMPTS = 4;
const PAUSE_MS = 20;

/** Whether a name in a folder is that of a lock. */
export function isLock(name: string): boolean {
  return /^\.[\da-f-]+\.\d+\.lock$/.test(name);
}

/** It does not wait between its steps, so rivals in one thread never tie. */
function tryLock(own: string, ending: string, steal: boolean): boolean {
  const folder = dirname(own);
  writeFileSync(own, "lock");
  let isHeld = false;
  try {
    // The disk's own clock, which all machines share.
    const now = statSync(own).mtimeMs;
    for (const name of readdirSync(folder)) {
      const path = join(folder, name);
      const rival = path !== own && name.endsWith(`.${ending}`) && statSync(path, { throwIfNoEntry: false });
      const hasLapsed = rival && (steal || now - rival.mtimeMs > LEASE_MS);
      if (hasLapsed || isOrphan(name)) rmSync(path, { force: true });
      else if (rival) return false;
    }
    isHeld = true;
    return true;
  } finally {
    if (!isHeld) rmSync(own, { force: true });
  }
}

function hold(own: string): Unlock {
  // `r+` does not bring back a lock that was taken away.
  const renewal = setInterval(() => writeFile(own, "lock", { flag: "r+" }).catch(() => {}), RENEWAL_MS);
  renewal.unref();
  return () => {
    clearInterval(renewal);
    return rm(own, { force: true });
  };
}

/** Locks a path against other processes, unless one holds it. It also removes what dead ones left in that folder. */
export async function lockPath(target: string, steal: boolean): Promise<Unlock | undefined> {
  const ending = `${digest(basename(target))}.lock`;
  const own = join(dirname(target), ownedName(ending));
  await makeFolder(dirname(target));
  for (let attempt = 1; !tryLock(own, ending, steal); attempt++) {
    if (attempt === ATTEMPTS) return undefined;
    await sleep(Math.random() * PAUSE_MS);
  }
  return hold(own);
}
