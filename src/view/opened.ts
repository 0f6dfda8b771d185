// The screen of one path: what it is, and a tab for each way to look at it.

import { entryFor } from "../files/collections.ts";
import { childSignal, onAbort, sleep } from "../files/io/abort.ts";
import type { Overview, Part } from "../inspect/explore/overview.ts";
import { sizeText } from "../inspect/wording.ts";
import { printable } from "../reflect/printable.ts";
import { type Child, fill, html, notice } from "./dom.ts";
import { logsTab } from "./logs/tab.ts";
import { itemsTab } from "./parts/items.ts";
import { recordsTab } from "./parts/records.ts";
import { statisticsTab } from "./parts/statistics.ts";
import type { Opened, Tab } from "./parts/tab.ts";
import { verifyTab } from "./parts/verify.ts";
import { weightsTab } from "./parts/weights.ts";
import { reportView } from "./report.ts";
import { currentRoute, linkHere } from "./route.ts";
import { Slot } from "./slot.ts";
import { treeView } from "./tree.ts";
import type { Opening } from "./worker/calls.ts";
import { connect } from "./worker/connection.ts";

type TabName = Part | "verify";

/** How often a folder that has no logs yet is looked at again. */
const RETRY_MS = 2000;

function summaryTab({ overview: { report = {}, parts } }: Opened): Tab {
  const shown = parts.includes("weights") ? { ...report, tensors: undefined } : report;
  return { element: html("div", { class: "stack" }, reportView(shown)) };
}

function treeTab({ ask }: Opened): Tab {
  const slot = new Slot();
  void slot.load("Reading", () => treeView("Content", (path, start) => ask("branch", { path, start }), true));
  return slot;
}

const TABS: Record<TabName, [title: string, make: (opened: Opened) => Tab]> = {
  items: ["Files", itemsTab],
  logs: ["Logs", logsTab],
  records: ["Records", recordsTab],
  statistics: ["Statistics", statisticsTab],
  summary: ["Summary", summaryTab],
  weights: ["Weights", weightsTab],
  message: ["Message", treeTab],
  content: ["Content", treeTab],
  verify: ["Verify", verifyTab],
};

function headingView({ title, size, problem, notes = [] }: Overview): Child {
  return [
    html(
      "p",
      { class: "what" },
      printable(title[0].toUpperCase() + title.slice(1)),
      size !== undefined && ` · ${sizeText(size)}`,
    ),
    problem && notice("problem", printable(problem)),
    notes.map((note) => notice("note", printable(note))),
  ];
}

/** Gives the element, and the function that shows the tab which the route names. */
function tabsView(opened: Opened): { element: Child; show(): void } {
  const { parts, kind } = opened.overview;
  const names: TabName[] = [...parts, "verify"];
  const titleOf = (name: TabName): string => (name === "records" && kind === "snapshot" ? "Elements" : TABS[name][0]);
  const links = names.map((tab) => html("a", { href: linkHere({ tab }) }, titleOf(tab)));
  const body = html("div");
  const tabs = new Map<TabName, Tab>();
  function show(): void {
    const route = currentRoute();
    const name = names.find((each) => each === route.tab) ?? names[0];
    for (const [at, link] of links.entries()) link.ariaCurrent = names[at] === name ? "page" : null;
    const tab = entryFor(tabs, name, () => TABS[name][1](opened));
    if (body.firstChild !== tab.element) fill(body, tab.element);
    tab.show?.(route);
  }
  return { element: [html("nav", { class: "tabs", "aria-label": "Views" }, links), body], show };
}

/** Opens a path, until the signal aborts. `show` follows a change of route within that path. */
export function openPath(opening: Opening, signal: AbortSignal): { element: HTMLElement; show(): void } {
  const isServed = "url" in opening.origin;
  const slot = new Slot();
  let tabs: ReturnType<typeof tabsView> | undefined;

  /** A worker that ends with either signal. */
  function connectUntil(other: AbortSignal): Opened["ask"] {
    const both = childSignal(signal);
    onAbort(other, both.abort);
    return connect(opening, both.signal);
  }

  /** The folder of a job that has not yet begun fills up later. A tree that takes long to search is searched seldom. */
  async function awaitJob({ ask, signal: leaving }: Opened): Promise<void> {
    for (let took = 0; ; ) {
      await sleep(Math.max(RETRY_MS, 10 * took), leaving);
      const start = Date.now();
      if (!document.hidden && (await ask("hasBegun"))) return open();
      took = Date.now() - start;
    }
  }

  let current = childSignal(signal);
  async function open(): Promise<void> {
    await slot.load("Opening", async (task) => {
      current.abort();
      current = childSignal(signal);
      // Cancel has to end the worker, which may be in the middle of parsing a large file.
      const release = onAbort(task.signal, current.abort);
      const ask = connect(opening, current.signal);
      const overview = await ask("overview", undefined, task).finally(release);
      const opened = { overview, ask, connect: connectUntil, isServed, signal: current.signal };
      if (isServed && overview.mayGetLogs) awaitJob(opened).catch(() => {});
      tabs = tabsView(opened);
      tabs.show();
      return [headingView(overview), tabs.element];
    });
  }

  void open();
  return { element: slot.element, show: () => tabs?.show() };
}
