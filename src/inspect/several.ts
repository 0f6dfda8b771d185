// Several paths as one subject, for `inspect` and `verify`.
import type { Context } from "./context.ts";
import { explained, faultOf } from "./faults.ts";
import type { Findings } from "./findings.ts";
import type { Subject } from "./format.ts";
import { unreadableSubject } from "./formats/other.ts";
import { identifyItem, withSubject } from "./identify.ts";
import { type Place, sourcePlace } from "./places/place.ts";
import { type Dataset, datasetReport, datasetsAmong, isDataset } from "./records/datasets.ts";
import type { Report, Summary } from "./report/summary.ts";
import { plural } from "./report/wording.ts";
import { inspector } from "./reports.ts";
import { verifySubject } from "./walk.ts";

function reportOn(item: Dataset | Place, context: Context): Promise<Report> {
  if (isDataset(item)) return datasetReport(item, (place) => identifyItem(place, context), context);
  return withSubject(item, context, inspector.report).catch((error) =>
    inspector.report(unreadableSubject(item, faultOf(error))),
  );
}

async function summarise(items: (Dataset | Place)[], context: Context): Promise<Summary> {
  const reports: Report[] = [];
  for (const item of items) reports.push(await reportOn(item, context));
  const failed = reports.find(({ problem }) => problem);
  const problem = failed?.problem && explained(failed.problem, failed.path);
  return reports.length === 1 ? { ...reports[0], problem } : { inner: { name: "reports", reports }, problem };
}

async function verify(items: (Dataset | Place)[], findings: Findings, context: Context): Promise<void> {
  for (const item of items) {
    for (const place of isDataset(item) ? item.files : [item]) {
      await withSubject(place, context, (subject) => verifySubject(subject, findings)).catch((error) =>
        findings.fault(faultOf(error), place.path),
      );
    }
    for (const loss of isDataset(item) ? item.losses : []) findings.fault(loss, loss.file ?? item.path);
  }
}

/** The files of one dataset are summed up as one, and anything else has a report of its own. */
export async function severalSubject(places: Place[], context: Context): Promise<Subject> {
  const distinct = [...new Map(places.map((place) => [place.path, place])).values()];
  const items = await datasetsAmong(distinct, context);
  const isOne = items.length === 1 && isDataset(items[0]);
  return {
    kind: isOne ? "dataset" : "several",
    place: sourcePlace([], items.length > 3 ? `${items[0].path} …` : items.map(({ path }) => path).join(", ")),
    title: isOne ? `a dataset of ${plural(distinct.length, "TFRecord file")}` : plural(distinct.length, "path"),
    summarise: () => summarise(items, context),
    verify: (findings) => verify(items, findings, context),
  };
}
