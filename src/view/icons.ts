import { svg } from "./dom.ts";

/** Outlines on a grid of 16 by 16. */
const OUTLINES = {
  folder: "M1.5 3.5h4.5l1.5 2h7v7.5h-13z",
  file: "M3.5 1.5h6l3 3v10h-9zM9.5 1.5v3h3",
  records: "M1.5 2.5h13v11h-13zM1.5 6.2h13M1.5 9.8h13M6 2.5v11",
  model: "M8 1.5l6.5 3.2L8 8 1.5 4.7zM1.5 8L8 11.2 14.5 8M1.5 11.3L8 14.5l6.5-3.2",
  message: "M2.5 3h5M4.5 3v10h3M4.5 8h3M10 8h3.5M10 13h3.5",
  fault: "M8 2l6.5 11.5h-13zM8 6.5v3.2M8 11.7v.1",
  logs: "M1.5 11.5h3l2-7 3 7 2-4h3",
};

const KIND_OUTLINES: Readonly<Record<string, keyof typeof OUTLINES>> = {
  folder: "folder",
  records: "records",
  dataset: "records",
  snapshot: "records",
  savedModel: "model",
  checkpoint: "model",
  safetensors: "model",
  memmapped: "model",
  message: "message",
  unreadable: "fault",
  logs: "logs",
};

/** The picture for a kind of item. The words beside it say the same, so a screen reader passes over it. */
export function icon(kind: string): SVGElement {
  const name = KIND_OUTLINES[kind] ?? "file";
  return svg(
    "svg",
    { class: `icon icon-${name}`, viewBox: "0 0 16 16", "aria-hidden": "true" },
    svg("path", { d: OUTLINES[name] }),
  );
}
