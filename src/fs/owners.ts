// Locks and temporary files carry their process in their names, so that others can tell when it has died.
import { readlinkSync } from "node:fs";
import { hostname } from "node:os";
import process from "node:process";
import { maskedCrc } from "../files/checksums.ts";
import { encodeUtf8 } from "../wire/utf8.ts";
import { codeOf } from "./disk.ts";

interface DenoGlobal {
  Deno?: { permissions: { querySync(permission: { name: string }): { state: string } } };
}

const UNKNOWN_MACHINE = "0";
const OWNED_NAME = /^\.(\d+)-(\d+)-[\da-f-]{36}\./;
let machine: string | undefined;

/** A short stand-in for a text, fit for a file's name. */
export function digest(text: string): string {
  return String(maskedCrc([encodeUtf8(text)]));
}

/** Containers may share a host's name and not its process ids. */
function processSpace(): string {
  try {
    return readlinkSync("/proc/self/ns/pid");
  } catch {
    return "";
  }
}

function thisMachine(): string {
  // Deno would ask its user for these, which a program that only writes files should not do.
  const { Deno } = globalThis as DenoGlobal;
  const mayAsk = !Deno || ["sys", "run"].every((name) => Deno.permissions.querySync({ name }).state === "granted");
  machine ??= mayAsk ? digest(hostname() + processSpace()) : UNKNOWN_MACHINE;
  return machine;
}

/** A new hidden name that belongs to this process. */
export function ownedName(ending: string): string {
  return `.${thisMachine()}-${process.pid}-${crypto.randomUUID()}.${ending}`;
}

/** Whether `ownedName` made this name in a process that is known to have ended. */
export function isOrphan(name: string): boolean {
  const [, owner, pid] = OWNED_NAME.exec(name) ?? [];
  if (owner === UNKNOWN_MACHINE || owner !== thisMachine()) return false;
  try {
    // The signal 0 is never sent. It only asks whether the process is there.
    process.kill(Number(pid), 0);
    return false;
  } catch (error) {
    return codeOf(error) === "ESRCH";
  }
}
