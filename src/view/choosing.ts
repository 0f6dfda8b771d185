// The ways to hand files to the page: two dialogs, and a drop.

import { filesOf } from "../files/io/page.ts";
import { button, type Child, html } from "./dom.ts";

/** The controls that choose files. */
export interface Choosers {
  /** To be put on the page once. */
  inputs: Child;
  /** Makes the two buttons. `kind` is the class of the first. */
  buttons(kind?: string): Child;
}

/** A dropped item is void once its event has been handled, so all are taken before anything is awaited. */
async function gather(items: readonly (File | DataTransferItem)[]): Promise<Map<string, File>> {
  const files = new Map<string, File>();
  try {
    for (const group of items.map(filesOf)) {
      for await (const [path, file] of group) {
        if (files.has(path))
          throw new Error(`Two of these files are called ${path}. Choose the folder that holds both.`);
        files.set(path, file as File);
      }
    }
  } catch (error) {
    if (!(error instanceof DOMException)) throw error;
    throw new Error("This browser does not let the page read these. Drop the one folder that holds them all.");
  }
  if (files.size === 0) throw new Error("There are no files in that.");
  return files;
}

/**
 * Chromium lets a page on disk list no dropped folder, except by handles, which leave out names such as `10:00`. A
 * folder input that it is dropped on gets all of it.
 */
function needsInput(): boolean {
  return location.protocol === "file:" && "getAsFileSystemHandle" in DataTransferItem.prototype;
}

/** Calls `onChoice` with the files, by their paths, each time that some are chosen or dropped. */
export function startChoosing(onChoice: (files: Promise<Map<string, File>>) => void): Choosers {
  function inputWith(attributes: Record<string, boolean | string>): HTMLInputElement {
    function onchange(): void {
      onChoice(gather([...(input.files ?? [])]));
      input.value = "";
    }
    const input = html("input", { type: "file", ...attributes, onchange });
    return input;
  }
  const fileInput = inputWith({ multiple: true, hidden: true });
  const folderInput = inputWith({ webkitdirectory: true, multiple: true, "aria-label": "Drop to open" });
  // It covers the window while something is dragged over that.
  const cover = html("div", { class: "cover", hidden: true }, "Drop to open", folderInput);

  const isForInput = (event: DragEvent): boolean => event.target === folderInput && needsInput();

  function onDrag(event: DragEvent): void {
    if (!event.dataTransfer?.types.includes("Files")) return;
    // The input takes only a drag that the page has not claimed.
    if (!isForInput(event)) event.preventDefault();
    cover.hidden = false;
  }
  addEventListener("dragenter", onDrag);
  addEventListener("dragover", onDrag);
  folderInput.addEventListener("dragleave", () => {
    cover.hidden = true;
  });
  addEventListener("drop", (event) => {
    const items = [...(event.dataTransfer?.items ?? [])].filter(({ kind }) => kind === "file");
    // The input has to stay until the browser has handed it the drop.
    setTimeout(() => {
      cover.hidden = true;
    });
    const isOneFolder = items.length === 1 && items[0].webkitGetAsEntry()?.isDirectory;
    if (items.length === 0 || (isOneFolder && isForInput(event))) return;
    event.preventDefault();
    onChoice(gather(items));
  });

  return {
    inputs: [fileInput, cover],
    buttons: (kind) => [
      button("Open files", () => fileInput.click(), kind),
      button("Open a folder", () => folderInput.click()),
    ],
  };
}
