// The logs: the controls that all their views share, and the reading that keeps them up to date.

import { sleep } from "../../files/io/abort.ts";
import type { LogFacts } from "../../inspect/explore/logs.ts";
import type { Task } from "../../inspect/explore/task.ts";
import { countText, plural, shorten } from "../../inspect/wording.ts";
import { printable } from "../../reflect/printable.ts";
import { button, type Child, fill, html, notice, searchBox } from "../dom.ts";
import type { Opened, Tab } from "../parts/tab.ts";
import { linkHere } from "../route.ts";
import { failure, progressLine } from "../slot.ts";
import { Board } from "./board.ts";
import { chartsView, mediaView, runsView, type View } from "./views.ts";

/** Network disks, where logs often are, do not tell of changes. */
const POLL_MS = 1500;

/** While a long log is being read, what has come so far is drawn this often. */
const REDRAW_MS = 700;

/** So few runs need no filter. */
const LEAST_FILTERED = 6;

const SHOWN_PROBLEMS = 5;
const SHOWN_TAGS = 3;

const VIEWS: Record<string, [title: string, make: (board: Board) => View]> = {
  charts: ["Charts", chartsView],
  runs: ["Hyperparameters", runsView],
  images: ["Images", (board) => mediaView(board, "images")],
  text: ["Text", (board) => mediaView(board, "text")],
};

/** A box to tick for each run. */
function runChooser(board: Board, onChange: () => void): View {
  const [list, count] = [html("ul"), html("small")];
  let matches = (_label: string): boolean => true;
  let listed = "";
  const shown = (): string[] => board.runs.filter(({ label }) => matches(label)).map(({ name }) => name);

  function itemOf(run: string): HTMLElement {
    function onchange(): void {
      board.choose(run, box.checked);
      onChange();
    }
    const box = html("input", { type: "checkbox", class: board.colorOf(run), checked: board.isChosen(run), onchange });
    return html("li", {}, html("label", {}, box, board.labelOf(run)));
  }
  function draw(): void {
    listed = JSON.stringify(shown());
    fill(list, shown().map(itemOf));
  }
  function chooseAll(isChosen: boolean): void {
    // With a filter, "All" means all that match, and no others.
    for (const { name, label } of board.runs) board.choose(name, isChosen && matches(label));
    draw();
    onChange();
  }
  const filter = searchBox("Filter runs", (given) => {
    matches = given;
    draw();
  });
  const header = html(
    "header",
    {},
    html("h2", {}, "Runs", count),
    button("All", () => chooseAll(true), "small"),
    button("None", () => chooseAll(false), "small"),
  );
  return {
    element: html("aside", { class: "runs", "aria-label": "Runs" }, header, filter, list),
    refresh() {
      const [chosen, all] = [board.chosenRuns.length, board.runs.length];
      fill(count, chosen < all && `${countText(chosen)} of ${countText(all)}`);
      filter.hidden = all < LEAST_FILTERED && filter.value === "";
      if (JSON.stringify(shown()) !== listed) draw();
    },
  };
}

function chartControls(board: Board, onChange: () => void): HTMLElement {
  const amount = html("output", {}, "0");
  const slider = html("input", {
    type: "range",
    min: 0,
    max: 0.99,
    step: 0.01,
    value: 0,
    "aria-label": "Smoothing",
    oninput,
  });
  const box = html("input", { type: "checkbox", oninput });
  function oninput(): void {
    [board.smoothing, board.isLog, amount.value] = [slider.valueAsNumber, box.checked, slider.value];
    onChange();
  }
  return html(
    "div",
    { class: "controls" },
    html("label", {}, "Smoothing", slider, amount),
    html("label", {}, box, "Log scale"),
  );
}

function notesOf({ discarded, otherTags }: LogFacts): Child {
  const named = otherTags.slice(0, SHOWN_TAGS).map((tag) => printable(shorten(tag, 60)));
  const tags = named.join(", ") + (otherTags.length > SHOWN_TAGS ? ", …" : "");
  return [
    discarded > 0 && html("p", {}, `Restarts discarded ${plural(discarded, "point")}, as they do in TensorBoard.`),
    otherTags.length > 0 && html("p", {}, `Histograms, audio and other kinds of summary are not shown: ${tags}`),
  ];
}

function problemsOf({ problems }: LogFacts): Child {
  const lines = problems.slice(0, SHOWN_PROBLEMS).map((problem) => html("p", {}, printable(problem)));
  return (
    lines.length > 0 &&
    notice(
      "problem",
      html("div", {}, lines, problems.length > SHOWN_PROBLEMS && html("p", {}, "Verify lists the rest.")),
    )
  );
}

/** It shows what has been read while it reads on. Served, it goes on looking for more. */
export function logsTab({ ask, isServed, signal }: Opened): Tab {
  const board = new Board(ask);
  const views = new Map(Object.entries(VIEWS).map(([name, [, make]]) => [name, make(board)]));
  const [status, problems, notes, body] = ["status", "problems", "muted", ""].map((name) =>
    html("div", { class: name }),
  );
  const live = html("span", { class: "live", hidden: true, title: "New events show up as they are logged" }, "Live");
  const links = Object.entries(VIEWS).map(([show, [title]]) =>
    html("a", { class: "button", href: linkHere({ tab: "logs", show }) }, title),
  );
  let current: View | undefined;
  let version: number | undefined;

  function refresh(): void {
    if (version === undefined) return;
    chooser.refresh();
    current?.refresh();
  }
  const chooser = runChooser(board, refresh);
  const controls = chartControls(board, refresh);
  const filter = searchBox("Filter tags", (matches) => {
    board.matchesTag = matches;
    refresh();
  });

  async function fetchFacts(): Promise<void> {
    const facts = await ask("logs", version);
    if (!facts) return;
    [version, board.runs] = [facts.version, facts.runs];
    // Showing an alert anew would have it read out again.
    const fresh = html("div", {}, problemsOf(facts));
    if (fresh.textContent !== problems.textContent) fill(problems, [...fresh.children]);
    fill(notes, notesOf(facts));
    refresh();
  }

  async function update(onProgress: Task["onProgress"]): Promise<void> {
    const redrawing = setInterval(() => fetchFacts().catch(() => {}), REDRAW_MS);
    const stop = (): void => clearInterval(redrawing);
    try {
      await ask("updateLogs", undefined, { signal, onProgress }).finally(stop);
      await fetchFacts();
      fill(status);
      live.hidden = !isServed;
    } catch (error) {
      if (status.textContent !== failure(error).textContent) fill(status, failure(error));
      live.hidden = true;
    }
  }

  async function follow(): Promise<void> {
    const progress = progressLine("Reading the logs");
    fill(status, progress.element);
    await update(progress.show);
    while (isServed) {
      await sleep(POLL_MS, signal);
      if (element.isConnected && !document.hidden) await update(() => {});
    }
  }

  const toolbar = html(
    "div",
    { class: "toolbar" },
    html("nav", { class: "group", "aria-label": "Logs" }, links),
    filter,
    controls,
    live,
  );
  const element = html(
    "div",
    { class: "logs" },
    toolbar,
    chooser.element,
    html("div", { class: "stack" }, status, problems, body, notes),
  );
  // It ends when the user leaves the path.
  follow().catch(() => {});
  return {
    element,
    show({ show = "" }) {
      const name = views.has(show) ? show : "charts";
      current = views.get(name);
      for (const [at, each] of [...views.keys()].entries()) links[at].ariaCurrent = each === name ? "page" : null;
      controls.hidden = name !== "charts";
      element.classList.toggle("all-runs", name === "runs");
      fill(body, current?.element);
      refresh();
    },
  };
}
