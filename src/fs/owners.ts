// Locks and temporary files carry their owner in their names, so that others can ask whether it lives.

import { readFileSync, readlinkSync } from "node:fs";
import { hostname, networkInterfaces } from "node:os";
import process from "node:process";
import { maskedCrc } from "../files/checksums.ts";
import { encodeUtf8 } from "../wire/bytes.ts";
import { codeOf } from "./errors.ts";

interface DenoGlobal {
  Deno?: { permissions: { querySync(permission: { name: string; path?: string }): { state: string } } };
}

/** Those with one `machine` share their process ids. `started` tells an owner from a later one with its id. */
interface Owner {
  machine: string;
  id: string;
  started: string;
}

const UNKNOWN_MACHINE = "0";
const OWNED_NAME = /^\.(\d+)-(\d+)-(\d+)-[\da-f-]{36}\./;

let self: Owner | undefined;

/** A short stand-in for a text, fit for a file's name. */
export function digest(text: string): string {
  return String(maskedCrc([encodeUtf8(text)]));
}

/** When a thread began, in ticks since Linux booted. Undefined if it has ended, even if its parent has not noticed. */
function startOf(id: string): string | undefined {
  const stat = readFileSync(`/proc/${id}/stat`, "utf8");
  // The program's name, in brackets, may hold anything. The state and the start are the 3rd and the 22nd field.
  const fields = stat.slice(stat.lastIndexOf(")") + 2).split(" ");
  return "ZX".includes(fields[0]) ? undefined : fields[19];
}

/** Two machines may share a host name. Containers share a boot, and not their process ids. */
function findSelf(): Owner {
  if (process.platform !== "linux") {
    const cards = Object.values(networkInterfaces()).flatMap((addresses) => addresses?.map(({ mac }) => mac) ?? []);
    return { machine: digest([hostname(), ...new Set(cards.sort())].join()), id: String(process.pid), started: "0" };
  }
  // The thread, since a worker can be ended while its process lives on.
  const id = readlinkSync("/proc/thread-self").replace(/.*\//, "");
  const boot = readFileSync("/proc/sys/kernel/random/boot_id", "utf8");
  return { machine: digest(hostname() + boot + readlinkSync("/proc/self/ns/pid")), id, started: startOf(id) ?? "0" };
}

/** An owner that may not look at its machine cannot be asked, and cannot ask. */
function ownerSelf(): Owner {
  // Deno would prompt its user for these, which a program that only writes files should not do.
  const { Deno } = globalThis as DenoGlobal;
  const isGranted = (name: string): boolean => !Deno || Deno.permissions.querySync({ name }).state === "granted";
  try {
    if (!self && ["sys", "run", "read", "env", "ffi"].every(isGranted)) self = findSelf();
  } catch {
    // Node's permission model, or a system without /proc.
  }
  self ??= { machine: UNKNOWN_MACHINE, id: String(process.pid), started: "0" };
  return self;
}

/** A new hidden name that belongs to this thread. */
export function ownedName(ending: string): string {
  const { machine, id, started } = ownerSelf();
  return `.${machine}-${id}-${started}-${crypto.randomUUID()}.${ending}`;
}

/** What all names of one owner start with. Undefined for a name that `ownedName` did not make. */
export function ownerPrefix(name: string): string | undefined {
  return OWNED_NAME.exec(name)?.slice(1).join("-");
}

/** Whether the owner of a name lives, however long it has been suspended. Undefined if it cannot be asked. */
export function isOwnerAlive(name: string): boolean | undefined {
  const [, machine, id, started] = OWNED_NAME.exec(name) ?? [];
  if (machine === UNKNOWN_MACHINE || machine !== ownerSelf().machine) return undefined;
  try {
    // The signal 0 is never sent. It only asks whether the process or the thread is there.
    process.kill(Number(id), 0);
  } catch (error) {
    if (codeOf(error) === "ESRCH") return false;
  }
  try {
    return started === "0" || startOf(id) === started;
  } catch {
    // The system may hide other users' processes.
    return true;
  }
}
