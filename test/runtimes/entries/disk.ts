// For runtimes with a disk. The arguments are fixtures/cases and an empty folder.
import process from "node:process";
import { localDirectory } from "../../../src/fs/index.ts";
import { runChecks } from "../checks.ts";

const [cases, scratch] = process.argv.slice(2);
const folder = (path) => localDirectory(`${cases}/${path}`);
console.log(await runChecks(folder, () => localDirectory(`${scratch}/${crypto.randomUUID()}`)));
