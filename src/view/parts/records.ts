// A table of records to page through, and one record in full.

import type { RecordRow } from "../../inspect/explore/explorer.ts";
import { PAGE_ITEMS, type Page } from "../../inspect/explore/pager.ts";
import type { Task } from "../../inspect/explore/task.ts";
import type { TreeRow } from "../../inspect/explore/tree.ts";
import { countText, plural, sizeText } from "../../inspect/wording.ts";
import { printable } from "../../reflect/printable.ts";
import { type Child, fill, html, nothing, notice, section, styled } from "../dom.ts";
import { picture } from "../picture.ts";
import { linkHere, type Route } from "../route.ts";
import { Slot } from "../slot.ts";
import { tableFrame } from "../table.ts";
import { treeView, valueText } from "../tree.ts";
import type { Opened, Tab } from "./tab.ts";

const MOST_COLUMNS = 64;
const MOST_PICTURES = 8;

/** In place of a number, for the last page. */
const END = "end";

function tableLink(from: number | typeof END): string {
  return linkHere({ tab: "records", from: from ? String(from) : undefined });
}

function recordLink(index: number, from: Route["from"]): string {
  return linkHere({ tab: "records", from, record: String(index) });
}

/** Without an address it is shown as out of reach, and keeps the keyboard's focus. */
function stepLink(label: string, href: string | false): HTMLElement {
  return html(
    "a",
    {
      class: "button",
      href,
      role: "link",
      tabindex: href ? undefined : -1,
      "aria-disabled": !href && "true",
      "data-control": label,
    },
    label,
  );
}

function jumpForm(noun: string): HTMLElement {
  const label = `Go to ${noun}`;
  const input = html("input", {
    inputmode: "numeric",
    pattern: "\\s*\\d[\\d,_ ]*",
    title: "A number, from 0",
    required: true,
    placeholder: label,
    "aria-label": label,
    "data-control": "jump",
  });
  function onsubmit(event: Event): void {
    event.preventDefault();
    location.hash = tableLink(Number(input.value.replace(/\D/g, "")));
  }
  return html("form", { class: "jump", onsubmit }, input, html("button", { class: "button" }, "Go"));
}

/** The fields of all rows, with the images first. */
function columnsOf(records: readonly RecordRow[]): TreeRow[] {
  const columns = new Map<string, TreeRow>();
  for (const field of records.flatMap(({ fields }) => fields)) {
    if (!field.isExtra && (field.image || !columns.has(field.name))) columns.set(field.name, field);
  }
  return [...columns.values()].sort((a, b) => Number(!a.image) - Number(!b.image));
}

function recordsTable({ start, items }: Page<RecordRow>, title: string, from: Route["from"]): Child {
  const all = columnsOf(items);
  const columns = all.slice(0, MOST_COLUMNS);
  const fieldsOf = (name: string): TreeRow[] =>
    items.flatMap(({ fields }) => fields.filter((field) => field.name === name));
  const kinds = columns.map(({ name }) =>
    fieldsOf(name).every(({ form }) => form === "number") ? "number" : undefined,
  );
  const heads = columns.map(({ name, type }, at) =>
    html(
      "th",
      { scope: "col", class: kinds[at] },
      html("span", { class: "code" }, name),
      html("small", {}, type?.replace(/ [×[].*/, "")),
    ),
  );
  // Few columns have room for more of each value.
  const widest = `max(340px, min(1200px, 75vw) / ${columns.length})`;
  const rows = items.map(({ fields, problem }, at) => {
    const href = recordLink(start + at, from);
    const cells = columns.map(({ name }, column) => {
      const field = fields.find((each) => each.name === name);
      const content = field?.image
        ? html("a", { href, tabindex: -1 }, picture(field.image, field.text, "thumbnail"))
        : field && styled(valueText(field), { maxWidth: widest });
      return html("td", { class: kinds[column] }, content);
    });
    return html(
      "tr",
      {},
      html(
        "th",
        { scope: "row", class: "number" },
        html("a", { href, "data-control": start + at }, countText(start + at)),
      ),
      problem ? html("td", { colspan: columns.length || 1, class: "fault" }, printable(problem)) : cells,
    );
  });
  const head = html(
    "thead",
    {},
    html("tr", {}, html("th", { scope: "col", class: "number" }, "#"), heads.length > 0 ? heads : html("td")),
  );
  const isCut = all.length > columns.length || items.some(({ fields, fieldCount }) => fieldCount > fields.length);
  return [
    html("div", { class: "records" }, tableFrame(title, head, html("tbody", {}, rows))),
    isCut && notice("note", `The table has only the first ${MOST_COLUMNS} fields. Open a row to see all of them.`),
  ];
}

function figure({ name, image }: TreeRow): Child {
  if (!image) return undefined;
  const caption = html("figcaption", {}, name);
  const { boxes = [] } = image;
  const boxText = boxes.length > 0 && `${countText(boxes.length)} ${boxes.length === 1 ? "box" : "boxes"}`;
  const unit = boxes.some(({ inPixels }) => inPixels) ? ", given in pixels" : "";
  const onSize = (size: string): void =>
    fill(caption, [name, size, boxText && boxText + unit].filter(Boolean).join(" · "));
  return html("figure", {}, picture(image, name, "large", onSize), caption);
}

/** The table, or the record that the route names. */
export function recordsTab({ ask, overview }: Opened): Tab {
  const [noun, title] = overview.kind === "snapshot" ? ["element", "Element"] : ["record", "Record"];
  const slot = new Slot();
  let counting: Promise<number | undefined> | undefined;
  let shown: Route | undefined;

  /** A total that takes some time comes after the rest. */
  function totalText(total: number | undefined): HTMLElement {
    const element = html("span", {}, total !== undefined && ` of ${countText(total)}`);
    counting ??= ask("quickCount").catch(() => undefined);
    if (total === undefined)
      void counting.then((count) => fill(element, count !== undefined && ` of ${countText(count)}`));
    return element;
  }

  async function tableView({ from }: Route, task: Task): Promise<Child> {
    const wanted = from === END ? Number.POSITIVE_INFINITY : Math.max(0, Math.floor(Number(from))) || 0;
    const page = await ask("page", wanted, task);
    const { start, items, total } = page;
    if (items.length === 0) return nothing(`There are no ${noun}s.`);
    const end = start + items.length;
    const hasMore = end !== total;
    // Large records make short pages.
    const previous = Math.max(0, start - (hasMore ? items.length : PAGE_ITEMS));
    const pages = (): HTMLElement =>
      html(
        "nav",
        { class: "group", "aria-label": "Pages" },
        stepLink("First", start > 0 && tableLink(0)),
        stepLink("Previous", start > 0 && tableLink(previous)),
        stepLink("Next", hasMore && tableLink(end)),
        stepLink("Last", hasMore && tableLink(END)),
      );
    return [
      html(
        "div",
        { class: "toolbar" },
        html(
          "p",
          { class: "position", role: "status" },
          `${title}s ${countText(start)} to ${countText(end - 1)}`,
          totalText(total),
        ),
        jumpForm(noun),
        pages(),
      ),
      from !== END &&
        wanted > start &&
        notice(
          "note",
          `There ${total === 1 ? "is" : "are"} only ${plural(total ?? 0, noun)}, so this is the last page.`,
        ),
      recordsTable(page, `${title}s`, from),
      items.length === PAGE_ITEMS && html("div", { class: "toolbar below" }, pages()),
    ];
  }

  async function recordView({ record: given, from }: Route, task: Task): Promise<Child> {
    const index = Math.max(0, Math.floor(Number(given))) || 0;
    const { record, total } = await ask("record", index, task);
    const back = stepLink(`All ${noun}s`, linkHere({ tab: "records", from }));
    if (!record) return [html("div", { class: "toolbar" }, back), nothing(`There is no ${noun} ${countText(index)}.`)];
    const { fields, hasMessage, problem, size, file, byte = 0 } = record;
    const tree = (name: "fields" | "message", opens: boolean): Promise<HTMLElement> =>
      treeView(name, (path, start) => ask("branch", { record: { index, tree: name }, path, start }), opens);
    const figures = fields.filter(({ image }) => image).slice(0, MOST_PICTURES);
    return [
      html(
        "div",
        { class: "toolbar" },
        back,
        html("p", { class: "position", role: "status" }, `${title} ${countText(index)}`, totalText(total)),
        html(
          "nav",
          { class: "group", "aria-label": `${title}s` },
          stepLink("Previous", index > 0 && recordLink(index - 1, from)),
          stepLink("Next", index + 1 !== total && recordLink(index + 1, from)),
        ),
      ),
      problem && notice("problem", printable(problem)),
      html(
        "div",
        { class: figures.length > 0 ? "split" : undefined },
        figures.length > 0 && html("div", { class: "stack" }, figures.map(figure)),
        html(
          "div",
          { class: "stack" },
          fields.length > 0 &&
            section(hasMessage ? "Values" : "Fields", await tree("fields", !hasMessage && file !== undefined)),
          hasMessage && section("As a message", await tree("message", false)),
          fields.length === 0 && !problem && nothing("It is empty."),
          file !== undefined &&
            html("p", { class: "muted" }, `${sizeText(size)}, at byte ${countText(byte)} of ${printable(file)}`),
        ),
      ),
    ];
  }

  /** Opening a record puts the keyboard at its top, and coming back puts it on that record's row. */
  async function show(route: Route): Promise<void> {
    const before = shown;
    if (before && before.from === route.from && before.record === route.record) return;
    shown = route;
    const isShown = await slot.load("Reading", (task) =>
      (route.record === undefined ? tableView : recordView)(route, task),
    );
    if (!isShown || !before || (before.record === undefined) === (route.record === undefined)) return;
    slot.focus(before.record === undefined ? `All ${noun}s` : String(Number(before.record)));
  }

  return { element: slot.element, show };
}
