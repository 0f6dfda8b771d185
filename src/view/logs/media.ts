import type { Media, MediaRequest } from "../../inspect/explore/logs.ts";
import { printableLines } from "../../inspect/explore/tree.ts";
import { countText, shorten } from "../../inspect/wording.ts";
import { printable } from "../../reflect/printable.ts";
import { type Child, html, nothing } from "../dom.ts";
import { picture } from "../picture.ts";
import { Slot } from "../slot.ts";
import type { Board } from "./board.ts";

const MOST_IMAGES = 64;
const MOST_ROWS = 1000;
const MOST_CHARS = 100_000;

/** Text is shown as it was logged. Its Markdown could load images, or lead elsewhere. */
function mediaView({ images, rows }: Media, tag: string): Child {
  const cell = (text: string): HTMLElement => html("pre", {}, printableLines(shorten(text, MOST_CHARS)));
  const table = (): HTMLElement =>
    html(
      "table",
      {},
      rows.slice(0, MOST_ROWS).map((row) =>
        html(
          "tr",
          {},
          row.slice(0, MOST_ROWS).map((text) => html("td", {}, cell(text))),
        ),
      ),
    );
  const hidden = Math.max(images.length - MOST_IMAGES, rows.length - MOST_ROWS);
  return html(
    "div",
    { class: "media", tabindex: rows.length > 0 ? 0 : undefined },
    images
      .slice(0, MOST_IMAGES)
      .map((image) => (image ? picture(image, tag, "logged") : nothing("This is no image that the page shows."))),
    rows.length > 0 && (rows.length === 1 && rows[0].length === 1 ? cell(rows[0][0]) : table()),
    hidden > 0 && nothing(`… and ${countText(hidden)} more`),
  );
}

/** The images or the text of one tag in one run, with a slider for the step. At the last step, it follows the run. */
export function mediaCard(
  series: Omit<MediaRequest, "index">,
  board: Board,
): { element: HTMLElement; refresh(): void } {
  const { run, kind, tag } = series;
  const slot = new Slot();
  const step = html("output");
  const slider = html("input", { type: "range", min: 0, max: 0, value: 0, "aria-label": "Step", oninput: load });
  let count = 0;

  function load(): void {
    void slot.load("Reading", async (task) => {
      const media = await board.ask("media", { ...series, index: slider.valueAsNumber }, task);
      step.value = `Step ${countText(media.step)}`;
      slider.ariaValueText = step.value;
      return mediaView(media, printable(tag));
    });
  }

  function refresh(): void {
    const now = board.runs.find(({ name }) => name === run)?.[kind].get(tag) ?? 0;
    if (now === count) return;
    const follows = slider.valueAsNumber >= Math.min(count, now) - 1;
    count = now;
    slider.max = String(count - 1);
    slider.hidden = count < 2;
    if (!follows) return;
    slider.value = slider.max;
    load();
  }

  const header = html("header", {}, html("h3", {}, printable(tag)), board.labelOf(run));
  const element = html(
    "article",
    { class: "card", "aria-label": printable(tag) },
    header,
    html("div", { class: "steps" }, step, slider),
    slot.element,
  );
  return { element, refresh };
}
