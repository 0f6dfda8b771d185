// The page as one HTML file, which holds its script and its styles.

import { createHash } from "node:crypto";
import { readFile } from "node:fs/promises";
import { createRequire } from "node:module";
import { dirname, join } from "node:path";
import { unlessAbsent } from "../../fs/errors.ts";
import { type PageSettings, SETTINGS_NAME } from "../../view/protocol.ts";
import { CommandError } from "../errors.ts";

/** What the build makes of `src/view`. */
export interface BuiltPage {
  script: string;
  style: string;
}

/** The command runs from `dist/` or from `src/cli/`, and a package can find its own root from both. */
function builtFolder(): string {
  return join(dirname(createRequire(import.meta.url).resolve("tfwire/package.json")), "dist", "view");
}

/** Reads the script and the styles that come with the package. */
export async function builtPage(folder = builtFolder()): Promise<BuiltPage> {
  async function read(name: string): Promise<string> {
    const path = join(folder, name);
    const text = await unlessAbsent(path, readFile(path, "utf8"));
    if (text === undefined) throw new CommandError(`${path}: the page has not been built (npm run build)`);
    return text;
  }
  return { script: await read("main.js"), style: await read("style.css") };
}

function hashOf(text: string): string {
  return `'sha256-${createHash("sha256").update(text).digest("base64")}'`;
}

/** Only these two texts may run. A saved page may fetch nothing, and a served one only from its server. */
function policyOf({ script, style }: BuiltPage, isServed: boolean): string {
  return [
    "default-src 'none'",
    `script-src ${hashOf(script)}`,
    `style-src ${hashOf(style)}`,
    "img-src blob: data:",
    "worker-src blob:",
    `connect-src ${isServed ? "'self'" : "'none'"}`,
    "base-uri 'none'",
    "form-action 'none'",
  ].join("; ");
}

/** The whole page. Its empty icon keeps a browser from asking the host for one. */
export function pageHtml(page: BuiltPage, settings: PageSettings): string {
  return `<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="${policyOf(page, settings.served !== undefined)}">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="referrer" content="no-referrer">
<meta name="${SETTINGS_NAME}" content="${encodeURIComponent(JSON.stringify(settings))}">
<title>tfwire</title>
<link rel="icon" href="data:,">
<style>${page.style}</style>
<script type="module">${page.script}</script>
</head>
<body>
<noscript>This page needs JavaScript to read your files.</noscript>
</body>
</html>
`;
}
