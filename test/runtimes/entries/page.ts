// Reads the cases over HTTP from the server of the page, and posts the outcome there.
import { httpDirectory, memoryDirectory } from "../../../src/files/index.ts";
import { runChecks } from "../checks.ts";

const paths = await (await fetch("/paths")).json();

function folder(name) {
  const prefix = name && `${name}/`;
  const files = paths.filter((path) => path.startsWith(prefix)).map((path) => path.slice(prefix.length));
  return httpDirectory(new URL(`/cases/${name}`, location.href), { files });
}

await fetch("/outcome", { method: "POST", body: await runChecks(folder, memoryDirectory).catch(String) });
