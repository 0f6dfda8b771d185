// A table of weights, and one tensor's values on request.

import type { HistogramBucket } from "../../files/events/summary-values.ts";
import { cellText } from "../../inspect/cells.ts";
import type { TensorSummary } from "../../inspect/explore/numbers.ts";
import type { TensorFacts } from "../../inspect/weights.ts";
import { countText, plural, roughText, shapeText, sizeText } from "../../inspect/wording.ts";
import { printable } from "../../reflect/printable.ts";
import { type Child, html, nothing, notice, percent, styled } from "../dom.ts";
import { factList } from "../report.ts";
import { currentRoute, linkHere } from "../route.ts";
import { Slot } from "../slot.ts";
import { type Column, Table } from "../table.ts";
import type { Opened, Tab } from "./tab.ts";

function histogramView(buckets: readonly HistogramBucket[]): Child {
  const most = Math.max(...buckets.map(({ count }) => count));
  const bars = buckets.map(({ left, right, count }) => {
    const title = `${roughText(left)} to ${roughText(right)}: ${plural(count, "value")}`;
    return html(
      "li",
      { title, "aria-label": title },
      count > 0 && styled(html("i"), { height: percent(count / most) }),
    );
  });
  const ends = [buckets[0].left, buckets[buckets.length - 1].right].map((end) => html("span", {}, roughText(end)));
  return html("div", { class: "histogram" }, html("ol", { "aria-label": "Histogram" }, bars), html("div", {}, ends));
}

function summaryView({ numbers, histogram, first }: TensorSummary): Child {
  const row = { ...numbers };
  return [
    numbers &&
      numbers.nans + numbers.infinities > 0 &&
      notice("problem", "Some values are not finite. The range, the mean and the histogram leave them out."),
    factList([
      ["Min", cellText(row, "min")],
      ["Mean", cellText(row, "mean")],
      ["Max", cellText(row, "max")],
      ["NaN", cellText(row, "nans")],
      ["Infinite", cellText(row, "infinities")],
      ["Zero", cellText(row, "zeros")],
    ]),
    histogram.length > 1 && histogramView(histogram),
    html("div", {}, html("p", { class: "label" }, "First values"), html("p", { class: "code" }, first)),
  ];
}

function tensorLink({ name }: TensorFacts): HTMLElement {
  const attributes = {
    href: linkHere({ tab: "weights", tensor: name }),
    "aria-current": currentRoute().tensor === name && "true",
  };
  return html("a", attributes, printable(name) || '""');
}

const COLUMNS: Column<TensorFacts>[] = [
  { title: "Name", kind: "code name", cell: tensorLink, key: ({ name }) => name },
  { title: "Dtype", kind: "code", cell: ({ dtype }) => printable(dtype), key: ({ dtype }) => dtype },
  { title: "Shape", kind: "code", cell: ({ shape }) => shapeText(shape) },
  { title: "Values", kind: "number", cell: ({ values }) => countText(values), key: ({ values }) => values },
  { title: "Size", kind: "number", cell: ({ size }) => size !== undefined && sizeText(size), key: ({ size }) => size },
];

/** The table, and beside it the tensor that the route names. */
export function weightsTab({ ask, overview }: Opened): Tab {
  const [slot, detail] = [new Slot(), new Slot()];
  const panel = html("aside", { class: "card panel", "aria-label": "Tensor" }, detail.element);
  const listing = ask("weights");
  let shown: string | undefined | null = null;

  void slot.load("Reading the index", async () => {
    const { tensors, caveat, problem } = await listing;
    const sum = (key: "values" | "size"): number => tensors.reduce((total, tensor) => total + (tensor[key] ?? 0), 0);
    const table = new Table<TensorFacts>("Weights", {
      label: "Search the weights",
      textOf: ({ name, dtype }) => `${name} ${dtype}`,
    });
    return [
      problem && problem !== overview.problem && notice("problem", printable(problem)),
      caveat && notice("note", printable(caveat)),
      tensors.length === 0
        ? nothing("There are no weights.")
        : [
            factList([
              ["Tensors", countText(tensors.length)],
              ["Values", countText(sum("values"))],
              ["Size", sizeText(sum("size"))],
            ]),
            html("div", { class: "with-panel" }, table.show(COLUMNS, tensors).element, panel),
          ],
    ];
  });

  function show(name: string | undefined): void {
    if (name === shown) return;
    shown = name;
    for (const link of slot.element.querySelectorAll<HTMLAnchorElement>("td a")) {
      link.ariaCurrent = link.hash === location.hash ? "true" : null;
    }
    panel.classList.toggle("unused", name === undefined);
    if (name === undefined) {
      detail.set(nothing("Choose a tensor to see its range and its histogram."));
      return;
    }
    void detail.load("Reading", async (task) => {
      const facts = (await listing).tensors.find((tensor) => tensor.name === name);
      const summary = await ask("tensor", name, task);
      return [
        html(
          "header",
          {},
          html("h2", { class: "code" }, printable(name)),
          facts && html("p", { class: "code muted" }, `${facts.dtype} ${shapeText(facts.shape)}`),
        ),
        summaryView(summary),
      ];
    });
    panel.scrollIntoView({ block: "nearest" });
  }
  return { element: slot.element, show: ({ tensor }) => show(tensor) };
}
