// The items of a folder, each with what it is.

import { entryFor } from "../../files/collections.ts";
import { baseName } from "../../files/io/paths.ts";
import { sizeText } from "../../inspect/wording.ts";
import { printable } from "../../reflect/printable.ts";
import { fill, html, nothing } from "../dom.ts";
import { icon } from "../icons.ts";
import { linkToPath } from "../route.ts";
import { Slot } from "../slot.ts";
import { type Column, tableOf } from "../table.ts";
import type { Opened, Tab } from "./tab.ts";

/** Telling an item may take all of a file into memory, so only this many are told at once. */
const LANES = 4;

interface Cells {
  link: HTMLElement;
  title: HTMLElement;
  size: HTMLElement;
}

/** The names come at once, and the rest as it is told. Only the rows that are shown are. */
export function itemsTab({ ask }: Opened): Tab {
  const cells = new Map<string, Cells>();
  const lanes = Array.from({ length: LANES }, () => Promise.resolve());

  async function tell(path: string, { link, title, size }: Cells): Promise<void> {
    const facts = await ask("item", path).catch(({ message }) => ({
      kind: "unreadable",
      title: "unreadable",
      size: undefined,
      problem: message,
    }));
    link.firstChild?.replaceWith(icon(facts.kind));
    fill(title, printable(facts.title), facts.problem && html("small", { class: "fault" }, printable(facts.problem)));
    fill(size, facts.size !== undefined && sizeText(facts.size));
  }

  function begin(path: string): Cells {
    const link = html("a", { class: "item", href: linkToPath(path) }, icon("file"), printable(baseName(path)));
    const made = { link, title: html("span", {}, "…"), size: html("span") };
    const lane = cells.size % LANES;
    lanes[lane] = lanes[lane].then(() => tell(path, made));
    return made;
  }

  const cellsOf = (path: string): Cells => entryFor(cells, path, () => begin(path));
  const columns: Column<string>[] = [
    { title: "Name", cell: (path) => cellsOf(path).link },
    { title: "What it is", kind: "muted", cell: (path) => cellsOf(path).title },
    { title: "Size", kind: "number", cell: (path) => cellsOf(path).size },
  ];
  const slot = new Slot();
  void slot.load("Listing", async (task) => {
    const paths = await ask("items", undefined, task);
    return paths.length > 0 ? tableOf("Files", columns, paths, baseName) : nothing("There is nothing in this folder.");
  });
  return slot;
}
