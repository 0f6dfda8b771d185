// The four views of logs.

import { entryFor } from "../../files/collections.ts";
import type { RunFacts } from "../../inspect/explore/logs.ts";
import { countText } from "../../inspect/wording.ts";
import { printable } from "../../reflect/printable.ts";
import { button, fill, html, nothing, notice } from "../dom.ts";
import { type Column, Table } from "../table.ts";
import { valueText } from "./axis.ts";
import type { Board } from "./board.ts";
import { ChartCard } from "./chart.ts";
import { mediaCard } from "./media.ts";

/** Something that follows the board. */
export interface View {
  element: HTMLElement;
  refresh(): void;
}

const CARDS_AT_ONCE = 48;
const MOST_TAG_COLUMNS = 50;

/** A card for each key. Cards stay as they are when others come or go. */
function cardGrid(keysNow: () => string[], make: (key: string) => View, none: string): View {
  const cards = new Map<string, View>();
  const [grid, foot] = [html("div", { class: "cards" }), html("div", { class: "more" })];
  let most = CARDS_AT_ONCE;
  const more = button("Show more", () => {
    most += CARDS_AT_ONCE;
    refresh();
  });
  function refresh(): void {
    const keys = keysNow();
    const shown = keys.slice(0, most).map((key) => entryFor(cards, key, () => make(key)));
    // Putting a card in anew would take the focus from it.
    const isSame =
      shown.length === grid.children.length && shown.every(({ element }, at) => element === grid.children[at]);
    if (!isSame)
      fill(
        grid,
        shown.map(({ element }) => element),
      );
    for (const card of shown) card.refresh();
    fill(
      foot,
      keys.length > most && [more, `${countText(most)} of ${countText(keys.length)}`],
      keys.length === 0 && nothing(none),
    );
  }
  return { element: html("div", { class: "stack" }, grid, foot), refresh };
}

/** A chart for each tag, with the chosen runs overlaid. */
export function chartsView(board: Board): View {
  return cardGrid(
    () => board.tagsOf("scalars"),
    (tag) => new ChartCard(tag, board),
    "There are no curves to show.",
  );
}

/** A card for each tag of each chosen run. */
export function mediaView(board: Board, kind: "images" | "text"): View {
  const keys = (): string[] =>
    board
      .tagsOf(kind)
      .flatMap((tag) =>
        board.chosenRuns
          .filter((run) => run[kind].has(tag))
          .map(({ name }) => JSON.stringify({ run: name, kind, tag })),
      );
  return cardGrid(
    keys,
    (key) => mediaCard(JSON.parse(key), board),
    kind === "images" ? "There are no images to show." : "There is no text to show.",
  );
}

function hparamColumn(name: string, runs: readonly RunFacts[]): Column<RunFacts> {
  const key = ({ hparams }: RunFacts): string | number | undefined => {
    const value = hparams.get(name);
    return typeof value === "boolean" ? String(value) : value;
  };
  const kind = runs.every((run) => typeof key(run) !== "string") ? "hparam number" : "hparam";
  return { title: printable(name), kind, cell: (run) => printable(String(key(run) ?? "")), key };
}

function lastValueColumn(tag: string): Column<RunFacts> {
  function cell({ scalars }: RunFacts): HTMLElement | undefined {
    const last = scalars.get(tag);
    return last && html("span", { title: `At step ${countText(last.step)}` }, valueText(last.value));
  }
  return { title: printable(tag), kind: "last number", cell, key: ({ scalars }) => scalars.get(tag)?.value };
}

/** A row for each run, whether chosen or not: its hyperparameters, and the last value of each tag. */
export function runsView(board: Board): View {
  const table = new Table<RunFacts>("Runs");
  const foot = html("div");
  function refresh(): void {
    const { runs } = board;
    const names = [...new Set(runs.flatMap(({ hparams }) => [...hparams.keys()]))].sort();
    const tags = board.tagsOf("scalars", runs);
    const run: Column<RunFacts> = { title: "Run", cell: ({ name }) => board.labelOf(name), key: ({ label }) => label };
    table.show(
      [run, ...names.map((name) => hparamColumn(name, runs)), ...tags.slice(0, MOST_TAG_COLUMNS).map(lastValueColumn)],
      runs,
    );
    fill(
      foot,
      tags.length > MOST_TAG_COLUMNS &&
        notice(
          "note",
          `The table has ${MOST_TAG_COLUMNS} of ${countText(tags.length)} tags. Filter them to see others.`,
        ),
    );
  }
  const words = html(
    "p",
    { class: "muted" },
    "Each run's hyperparameters, and on a tinted ground the last value of each tag.",
  );
  return { element: html("div", { class: "stack" }, table.element, words, foot), refresh };
}
