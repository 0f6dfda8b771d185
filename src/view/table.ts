import { compareNames } from "../inspect/explore/order.ts";
import { countText } from "../inspect/wording.ts";
import { button, type Child, fill, html, nothing, searchBox } from "./dom.ts";

type SortKey = string | number | undefined;

/** One column of a table. With `key`, the table can be sorted by it. */
export interface Column<Row> {
  title: string;
  /** The class of its cells, such as `number`. */
  kind?: string | undefined;
  cell(row: Row): Child;
  key?(row: Row): SortKey;
}

/** Where a table can be searched: the label of the box, and the text of a row. */
export interface Search<Row> {
  label: string;
  textOf(row: Row): string;
}

/** More rows at once would slow the page down. */
const ROWS_AT_ONCE = 100;

/** A table this short needs no box to search it. */
const LEAST_SEARCHED = 12;

/** What has no value comes last in either direction, and numbers come before texts. */
function compare(a: SortKey, b: SortKey, sign: number): number {
  const [lacksA, lacksB] = [a, b].map((key) => key === undefined || Number.isNaN(key));
  if (lacksA || lacksB) return Number(lacksA) - Number(lacksB);
  if (typeof a !== typeof b) return typeof a === "number" ? -sign : sign;
  return sign * (typeof a === "number" ? a - (b as number) || 0 : compareNames(a as string, b as string));
}

/** A table that scrolls sideways in a narrow window, also by keyboard. */
export function tableFrame(label: string, head: HTMLElement, body: HTMLElement): HTMLElement {
  return html("div", { class: "table", tabindex: 0 }, html("table", { "aria-label": label }, head, body));
}

/** A table to sort and to search, which shows more rows on request. */
export class Table<Row> {
  readonly element: HTMLElement;
  readonly #head = html("thead");
  readonly #body = html("tbody");
  readonly #foot = html("div", { class: "more" });
  readonly #search: Search<Row> | undefined;
  #columns: readonly Column<Row>[] = [];
  #rows: readonly Row[] = [];
  #order: { title: string; kind: string | undefined; sign: number } | undefined;
  #matches = (_text: string): boolean => true;
  #shown = ROWS_AT_ONCE;

  constructor(label: string, search?: Search<Row>) {
    this.#search = search;
    const box = search && searchBox(search.label, (matches) => this.#filter(matches));
    this.element = html("div", { class: "stack" }, box, tableFrame(label, this.#head, this.#body), this.#foot);
  }

  /** Shows these rows, in the order and with the filter that the user has chosen. */
  show(columns: readonly Column<Row>[], rows: readonly Row[]): this {
    [this.#columns, this.#rows] = [columns, rows];
    this.#drawHead();
    this.#drawRows();
    return this;
  }

  #filter(matches: (text: string) => boolean): void {
    [this.#matches, this.#shown] = [matches, ROWS_AT_ONCE];
    this.#drawRows();
  }

  #sortsBy({ title, kind }: Column<Row>): boolean {
    return this.#order?.title === title && this.#order.kind === kind;
  }

  #drawHead(): void {
    const buttons = (): Element[] => [...this.#head.querySelectorAll("button")];
    const focused = buttons().indexOf(document.activeElement as Element);
    const cells = this.#columns.map((column) => {
      const { title, kind, key } = column;
      const sign = this.#sortsBy(column) ? this.#order?.sign : undefined;
      const onclick = (): void => {
        this.#order = { title, kind, sign: sign === 1 ? -1 : 1 };
        this.show(this.#columns, this.#rows);
      };
      const attributes = { scope: "col", class: kind, "aria-sort": sign && (sign > 0 ? "ascending" : "descending") };
      return html(
        "th",
        attributes,
        key && this.#rows.length > 1 ? html("button", { type: "button", onclick }, title) : title,
      );
    });
    fill(this.#head, html("tr", {}, cells));
    (buttons()[focused] as HTMLElement | undefined)?.focus();
  }

  #drawRows(): void {
    const rows = this.#rows.filter((row) => this.#matches(this.#search?.textOf(row) ?? ""));
    const { key } = this.#columns.find((column) => this.#sortsBy(column)) ?? {};
    if (key) rows.sort((a, b) => compare(key(a), key(b), this.#order?.sign ?? 1));
    const cellsOf = (row: Row): Child => this.#columns.map(({ kind, cell }) => html("td", { class: kind }, cell(row)));
    fill(
      this.#body,
      rows.slice(0, this.#shown).map((row) => html("tr", {}, cellsOf(row))),
    );
    const more = button("Show more", () => {
      const first = this.#shown;
      this.#shown *= 2;
      this.#drawRows();
      (this.#body.children[first]?.querySelector("a") ?? this.#foot.querySelector("button"))?.focus({
        preventScroll: true,
      });
    });
    const count = html("span", {}, `${countText(this.#shown)} of ${countText(rows.length)}`);
    fill(this.#foot, rows.length > this.#shown && [more, count], rows.length === 0 && nothing("Nothing matches."));
  }
}

/** A table of rows that do not change. It can be searched if it is long. */
export function tableOf<Row>(
  label: string,
  columns: readonly Column<Row>[],
  rows: readonly Row[],
  textOf?: (row: Row) => string,
): HTMLElement {
  const search =
    textOf && rows.length >= LEAST_SEARCHED ? { label: `Search the ${label.toLowerCase()}`, textOf } : undefined;
  return new Table(label, search).show(columns, rows).element;
}
