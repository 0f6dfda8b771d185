// The frame of the page: the ways to choose files, the trail back up, and the screen that the address names.

import { baseName } from "../files/io/paths.ts";
import { plural } from "../inspect/wording.ts";
import { printable } from "../reflect/printable.ts";
import { startChoosing } from "./choosing.ts";
import { type Child, fill, html, notice } from "./dom.ts";
import { icon } from "./icons.ts";
import { openPath } from "./opened.ts";
import { type PageSettings, SETTINGS_NAME } from "./protocol.ts";
import { currentRoute, linkTo, linkToPath } from "./route.ts";
import { failure, Slot } from "./slot.ts";
import type { Origin } from "./worker/calls.ts";

/** Files to look at, with the names at their top. */
interface Files {
  origin: Origin;
  names: string[];
}

const KINDS: [kind: string, title: string, words: string][] = [
  ["records", "Datasets", "TFRecord files, shards and tf.data snapshots, with their images and statistics"],
  ["logs", "Logs", "The curves, hyperparameters, images and text of TensorBoard runs"],
  ["savedModel", "Models", "SavedModels, checkpoints, frozen graphs and safetensors"],
  ["message", "Messages", "Any protobuf message, as a tree"],
];

function welcome(choosers: Child, isLost: boolean): HTMLElement {
  const kinds = KINDS.map(([kind, title, words]) =>
    html("li", {}, icon(kind), html("b", {}, title), html("span", {}, words)),
  );
  return html(
    "div",
    { class: "welcome" },
    isLost && notice("note", "A page forgets its files when it is loaded again. Choose them once more."),
    html(
      "div",
      { class: "target" },
      html("h1", { tabindex: -1 }, "Drop a file or a folder here"),
      html("p", { class: "muted" }, "It is read in this browser. Nothing is sent anywhere."),
      html("div", { class: "toolbar" }, choosers),
    ),
    html("ul", {}, kinds),
  );
}

/** A link to each folder above a path. Several names at the top have a folder of their own above them. */
function trailOf(path: string, names: readonly string[]): Child {
  const steps = path === "" ? [] : path.split("/");
  const paths = [...(names.length > 1 ? [""] : []), ...steps.map((_, at) => steps.slice(0, at + 1).join("/"))];
  return paths.map((each) =>
    html("li", {}, html("a", { href: linkToPath(each), "aria-current": each === path && "page" }, nameOf(each, names))),
  );
}

function nameOf(path: string, names: readonly string[]): string {
  return printable(baseName(path)) || plural(names.length, "item");
}

/** Builds the page, and keeps it in step with its address. */
export function startPage(): void {
  const meta = document.querySelector<HTMLMetaElement>(`meta[name="${SETTINGS_NAME}"]`);
  const { limits, served }: PageSettings = JSON.parse(decodeURIComponent(meta?.content ?? ""));
  const choices = new Map<string | undefined, Files>();
  if (served) choices.set(undefined, { origin: { url: location.origin + location.pathname }, names: served });

  const trail = html("ol");
  const choosing = new Slot();
  const screen = html("div");
  let opened: { files: Files; path: string; stop: AbortController; show(): void } | undefined;

  const choosers = startChoosing((gathering) => {
    const listing = gathering.catch((error: Error) => error);
    void choosing.load("Listing the files", async ({ signal }) => {
      const files = await listing;
      signal.throwIfAborted();
      if (files instanceof Error) return failure(files);
      // The history outlives a reload, and its entries must not lead to other files.
      const choice = Date.now().toString(36);
      const names = new Set(Array.from(files.keys(), (path) => path.split("/")[0]));
      choices.set(choice, { origin: { files }, names: [...names] });
      location.hash = linkTo({ choice });
      return undefined;
    });
  });
  const actions = html("div", { class: "actions" }, choosers.buttons());

  function show(): void {
    const route = currentRoute();
    const files = choices.get(route.choice);
    const path = route.path ?? (files?.names.length === 1 ? files.names[0] : "");
    choosing.set();
    if (opened && opened.files === files && opened.path === path) {
      opened.show();
      return;
    }
    const isFirst = !screen.firstChild;
    opened?.stop.abort();
    opened = undefined;
    actions.hidden = !files;
    fill(trail, files && trailOf(path, files.names));
    document.title = files ? `${nameOf(path, files.names)} – tfwire` : "tfwire";
    if (files) {
      const stop = new AbortController();
      const { element, show } = openPath({ origin: files.origin, path, limits }, stop.signal);
      opened = { files, path, stop, show };
      fill(screen, html("h1", { tabindex: -1 }, nameOf(path, files.names)), element);
    } else fill(screen, welcome(choosers.buttons("primary"), route.choice !== undefined));
    // The link that led here has gone, so the keyboard goes on from the new heading.
    if (!isFirst) screen.querySelector("h1")?.focus();
  }

  const brand = html("a", { class: "brand", href: "#" }, icon("logs"), "tfwire");
  fill(
    document.body,
    html("header", { class: "top" }, brand, html("nav", { class: "trail", "aria-label": "Path" }, trail), actions),
    html("main", {}, choosing.element, screen),
    choosers.inputs,
  );
  addEventListener("hashchange", show);
  show();
}
