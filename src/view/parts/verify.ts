import { cellText } from "../../inspect/cells.ts";
import type { Fault } from "../../inspect/faults.ts";
import type { Verification } from "../../inspect/findings.ts";
import { countText, plural } from "../../inspect/wording.ts";
import { printable } from "../../reflect/printable.ts";
import { button, type Child, html, notice, section } from "../dom.ts";
import { factList } from "../report.ts";
import { linkToPath } from "../route.ts";
import { Slot } from "../slot.ts";
import { type Column, tableOf } from "../table.ts";
import type { Opened, Tab } from "./tab.ts";

type Placed = Pick<Fault, "file" | "tensor"> & Partial<Fault>;

function recordLink({ file, record }: Placed): Child {
  return (
    record !== undefined &&
    html("a", { href: linkToPath(file, { tab: "records", record: String(record) }) }, countText(record))
  );
}

const COLUMNS: [field: keyof Fault, column: Column<Placed>][] = [
  [
    "file",
    {
      title: "File",
      kind: "code name",
      cell: ({ file, code }) =>
        code === "NOT_FOUND" ? printable(file) : html("a", { href: linkToPath(file) }, printable(file)),
    },
  ],
  ["tensor", { title: "Tensor", kind: "code name", cell: ({ tensor = "" }) => printable(tensor) }],
  ["record", { title: "Record", kind: "number", cell: recordLink }],
  ["byte", { title: "Byte", kind: "number", cell: ({ byte }) => byte !== undefined && countText(byte) }],
  ["reason", { title: "What is wrong", kind: "prose", cell: ({ reason = "" }) => printable(reason) }],
];

function placesView(title: string, rows: readonly Placed[]): Child {
  const columns = COLUMNS.filter(([field]) => rows.some((row) => row[field] !== undefined)).map(([, column]) => column);
  return (
    rows.length > 0 &&
    section(
      title,
      tableOf(title, columns, rows, ({ file, reason = "" }) => `${file} ${reason}`),
    )
  );
}

function resultView(result: Verification): Child {
  const { faultCount, faults, notRecognised, notes = [] } = result;
  return [
    faultCount > 0
      ? notice("problem", html("b", {}, `${plural(faultCount, "fault")} found.`))
      : notice("success", html("b", {}, "No damage found.")),
    notes.map((note) => notice("note", note)),
    factList([
      ["Checksums match", cellText({ ...result }, "checksumsMatch")],
      ["Readable, with no checksum", cellText({ ...result }, "readable")],
    ]),
    placesView("Faults", faults),
    placesView("Not recognised", notRecognised),
  ];
}

/** The check has a worker of its own, so that it slows no other tab down, and so that Cancel ends it at once. */
export function verifyTab({ connect }: Opened): Tab {
  const slot = new Slot();
  const start = (): Promise<boolean> => {
    slot.set();
    return slot.load("Verifying", async (task) => resultView(await connect(task.signal)("verify", undefined, task)));
  };
  const words = "This reads everything here, checks every checksum, and says where any damage is.";
  return {
    element: html(
      "div",
      { class: "stack" },
      html(
        "div",
        { class: "toolbar" },
        button("Start verifying", start, "primary"),
        html("p", { class: "muted" }, words),
      ),
      slot.element,
    ),
  };
}
