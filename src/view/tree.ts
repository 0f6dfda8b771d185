// A tree to fold. The children of a node are fetched when it is first opened.

import type { Branch, TreeRow } from "../inspect/explore/tree.ts";
import { countText } from "../inspect/wording.ts";
import { button, type Child, html, nothing } from "./dom.ts";
import { picture } from "./picture.ts";
import { failure } from "./slot.ts";

/** Gives the children of the node that these positions lead to, from `start` on. */
export type Branches = (path: number[], start: number) => Promise<Branch>;

/** At first, the tree is opened from the top for as long as it has no more rows than this. */
const FIRST_ROWS = 40;

/** A node that can be opened. */
interface Fold {
  row: TreeRow;
  path: number[];
  open(first: Branch): Fold[];
}

/** A value, styled by its form. */
export function valueText({ form, text }: TreeRow): HTMLElement {
  return html("span", { class: `value ${form}` }, text);
}

function lineOf(row: TreeRow): Child {
  const { name, type, image } = row;
  return [
    html("span", { class: "name" }, name),
    type && html("span", { class: "type" }, type),
    valueText(row),
    image && picture(image, name, "thumbnail"),
  ];
}

function addNode(list: HTMLElement, row: TreeRow, path: number[], branches: Branches): Fold[] {
  if (!row.hasChildren) {
    list.append(
      html("li", {}, row.form === "block" ? html("pre", {}, row.text) : html("div", { class: "line" }, lineOf(row))),
    );
    return [];
  }
  const inner = html("ul");
  let isLoaded = false;
  async function ontoggle(): Promise<void> {
    if (isLoaded || !details.open) return;
    isLoaded = true;
    await addBranch(inner, path, 0, branches);
  }
  const details = html("details", { ontoggle }, html("summary", { class: "line" }, lineOf(row)), inner);
  list.append(html("li", {}, details));
  function open(first: Branch): Fold[] {
    isLoaded = true;
    details.open = true;
    return addRows(inner, first, path, 0, branches);
  }
  return [{ row, path, open }];
}

function addRows(
  list: HTMLElement,
  { rows, total }: Branch,
  path: number[],
  start: number,
  branches: Branches,
): Fold[] {
  const folds = rows.flatMap((row, at) => addNode(list, row, [...path, start + at], branches));
  const end = start + rows.length;
  if (end >= total) return folds;
  async function showMore(): Promise<void> {
    more.inert = true;
    await addBranch(list, path, end, branches);
    const next = more.nextElementSibling?.querySelector("summary") ?? list.lastElementChild?.querySelector("button");
    next?.focus({ preventScroll: true });
    more.remove();
  }
  const more = html("li", { class: "more" }, button("Show more", showMore), `${countText(end)} of ${countText(total)}`);
  list.append(more);
  return folds;
}

async function addBranch(list: HTMLElement, path: number[], start: number, branches: Branches): Promise<void> {
  try {
    addRows(list, await branches(path, start), path, start, branches);
  } catch (error) {
    list.append(html("li", {}, failure(error)));
  }
}

/** Makes a tree. With `opens`, its upper levels are open. */
export async function treeView(label: string, branches: Branches, opens: boolean): Promise<HTMLElement> {
  const top = await branches([], 0);
  if (top.total === 0) return nothing("It has no fields.");
  const list = html("ul", { class: "tree", "aria-label": label });
  const waiting = addRows(list, top, [], 0, branches);
  let room = opens ? FIRST_ROWS - top.rows.length : 0;
  for (const { row, path, open } of waiting) {
    if (room <= 0) break;
    // The line of a short list of plain values says all that its children would.
    const saysMore = row.form === "fields" || (row.form === "list" && /[{…]/.test(row.text));
    if (row.isExtra || !saysMore) continue;
    const branch = await branches(path, 0);
    // A tree that is only one long list would show nothing else.
    if (branch.rows.length > room && top.total > 2) continue;
    room -= branch.rows.length;
    waiting.push(...open(branch));
  }
  return list;
}
