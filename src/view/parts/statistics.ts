import { countText } from "../../inspect/wording.ts";
import { printable } from "../../reflect/printable.ts";
import { button, html, notice } from "../dom.ts";
import { reportView } from "../report.ts";
import { Slot } from "../slot.ts";
import type { Opened, Tab } from "./tab.ts";

/** What each feature is like: from the first records, and on request from all. */
export function statisticsTab({ ask, overview }: Opened): Tab {
  const nouns = overview.kind === "snapshot" ? "elements" : "records";
  const slot = new Slot();
  function load(all: boolean): void {
    void slot.load(`Reading the ${nouns}`, async (task) => {
      const { report, sampled, problem, notes } = await ask("statistics", { all }, task);
      return [
        problem && notice("problem", printable(problem)),
        sampled !== undefined &&
          notice(
            "note",
            html("span", {}, `These figures cover the first ${countText(sampled)} ${nouns}.`),
            button(`Read all ${nouns}`, () => load(true)),
          ),
        notes.map((note) => notice("note", printable(note))),
        reportView(report),
      ];
    });
  }
  load(false);
  return slot;
}
