import { spawn } from "node:child_process";
import { once } from "node:events";
import process from "node:process";
import type { Command, CommandContext } from "../command.ts";
import { UsageError } from "../errors.ts";
import { writeOutput } from "../output/save.ts";
import { builtPage, pageHtml } from "../view/page.ts";
import { Served, servedPaths } from "../view/served.ts";
import { serve } from "../view/server.ts";

/** The program that opens an address in the user's browser, where that is not `xdg-open`. */
const OPENERS: Partial<Record<NodeJS.Platform, string[]>> = {
  darwin: ["open"],
  win32: ["rundll32", "url.dll,FileProtocolHandler"],
};

/** Resolves to whether it worked. An opener may run for as long as the browser does, which Ctrl-C must not end. */
export async function openBrowser(url: string): Promise<boolean> {
  const [program, ...args] = OPENERS[process.platform] ?? ["xdg-open"];
  const opener = spawn(program, [...args, url], { stdio: "ignore", detached: true });
  const [status] = await once(opener, "exit").catch(() => [1]);
  return status === 0;
}

async function save(path: string | undefined, context: CommandContext): Promise<void> {
  const { port, noOpen, limits } = context.options;
  if (path !== undefined) throw new UsageError("--output saves a page that holds no data, so it takes no PATH");
  if (port || noOpen)
    throw new UsageError(`--output starts no server, so it takes no ${port ? "--port" : "--no-open"}`);
  await writeOutput([Buffer.from(pageHtml(await builtPage(), { limits }))], [], context);
}

async function run(path: string | undefined, context: CommandContext): Promise<void> {
  const { options, terminal } = context;
  if (options.json) throw new UsageError("view has no option --json");
  if (options.output !== undefined) return save(path, context);
  const served = path === undefined ? undefined : await Served.of(await servedPaths(path, context));
  const page = pageHtml(await builtPage(), { limits: options.limits, served: served?.names });
  const { url, launchUrl, server } = await serve(page, served, options.port);
  await terminal.print(`${url}\n`);
  await terminal.flush();
  if (terminal.isInteractive) await terminal.printAside("Press Ctrl-C to stop.\n");
  if (!options.noOpen && !(await openBrowser(launchUrl)))
    await terminal.warn("no browser could be started: open the address yourself");
  await once(server, "close");
}

/** `tfwire view`. */
export const view: Command = {
  name: "view",
  operands: "[PATH]",
  summary: "look at records, logs and models in a browser",
  details: `Serves a page that shows PATH, prints its address, and opens it in a browser. It
runs until Ctrl-C. The server listens on 127.0.0.1 alone, needs the token in its
address, and only reads what is inside PATH. Without PATH, the page takes dropped
files. --output saves that page as one file, which works with no server.`,
  flags: ["output", "no-open", "port"],
  examples: ["logs/", "train.tfrecord", "data/ --no-open --port 8000", "--output viewer.html"],
  run,
};
