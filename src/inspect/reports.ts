import type { Context } from "./context.ts";
import { faultOf } from "./faults.ts";
import { Findings } from "./findings.ts";
import type { Subject } from "./format.ts";
import type { Report, Summary } from "./report/summary.ts";
import { verifySubject } from "./walk.ts";

/** One of the two looks at a subject that end in a report. */
export interface Reporter {
  /** Adds the settings under which the subject is to be told. */
  settle(context: Context): Context;
  report(subject: Subject): Promise<Report>;
}

function headingOf({ place, kind, title }: Subject): Report {
  return { path: place.path, kind, title };
}

export const inspector: Reporter = {
  // A summary loses nothing by passing over names from a newer TensorFlow.
  settle: (context) => ({ ...context, ignoreUnknown: context.type === undefined }),
  async report(subject) {
    const summary: Summary = await subject.summarise().catch((error) => ({ problem: faultOf(error) }));
    // A folder with one shard stands for that shard, but may have lost the others.
    for (const { losses } of subject.records ? (subject.onlyItemOf?.evidence() ?? []) : []) {
      for await (const loss of losses?.() ?? []) summary.notes = [...(summary.notes ?? []), loss.message];
    }
    return { ...headingOf(subject), ...summary };
  },
};

export const verifier: Reporter = {
  settle: (context) => ({ ...context, ignoreUnknown: true }),
  async report(subject) {
    const findings = new Findings();
    await verifySubject(subject, findings);
    return { ...headingOf(subject), ...findings.summary() };
  },
};
