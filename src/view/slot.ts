import type { InspectProgress } from "../inspect/context.ts";
import type { Task } from "../inspect/explore/task.ts";
import { progressText } from "../inspect/wording.ts";
import { printable } from "../reflect/printable.ts";
import { button, type Child, fill, html, notice } from "./dom.ts";

/** Shows why some work failed. */
export function failure(error: unknown, ...more: Child[]): HTMLElement {
  return notice("problem", html("span", {}, printable((error as Error).message)), more);
}

/** A line that tells how far some work has come. The style sheet keeps it hidden while the work may still be quick. */
export function progressLine(label: string, cancel?: () => void): { element: HTMLElement; show: Task["onProgress"] } {
  const bar = html("progress", { "aria-label": label });
  const detail = html("span", { class: "detail" });
  function show(progress: InspectProgress): void {
    detail.textContent = printable(progressText(progress));
    if (progress.total) bar.value = (progress.done ?? 0) / progress.total;
    else bar.removeAttribute("value");
  }
  return {
    element: html("div", { class: "working" }, html("b", {}, label), bar, detail, cancel && button("Cancel", cancel)),
    show,
  };
}

/** A place on the page for the result of the latest of some pieces of work. Until then it shows the progress. */
export class Slot {
  readonly #status = html("div", { class: "status" });
  readonly #content = html("div", { class: "content" });
  readonly element = html("div", { class: "slot" }, this.#status, this.#content);
  #stop: AbortController | undefined;

  /** Gives up the work under way, and shows this. */
  set(...children: Child[]): void {
    this.#stop?.abort();
    this.element.removeAttribute("aria-busy");
    fill(this.#status);
    fill(this.#content, children);
  }

  /** Moves the keyboard to the first element with this `data-control`, if there is one. */
  focus(control: string): void {
    this.element.querySelector<HTMLElement>(`[data-control="${control}"]`)?.focus();
  }

  /** What was there stays until the work is done. Resolves to whether its result is shown. */
  async load(label: string, work: (task: Task) => Promise<Child>): Promise<boolean> {
    this.#stop?.abort();
    const stop = new AbortController();
    this.#stop = stop;
    const retry = button("Try again", () => this.load(label, work));
    const progress = progressLine(label, () => {
      this.set(notice("note", html("span", {}, "Cancelled."), retry));
      retry.focus();
    });
    this.element.setAttribute("aria-busy", "true");
    fill(this.#status, progress.element);
    const result = await work({ signal: stop.signal, onProgress: progress.show }).catch((error) =>
      failure(error, retry),
    );
    if (stop.signal.aborted) return false;
    // The keyboard stays where it was, if the new content has that control too.
    const focused =
      this.element.contains(document.activeElement) && (document.activeElement as HTMLElement).dataset.control;
    this.set(result);
    if (focused) this.focus(focused);
    return true;
  }
}
