import { scalarPicker } from "../../files/events/read-events.ts";
import type { ScalarPoint } from "../../files/index.ts";
import type { Event } from "../../messages/index.ts";
import type { Options } from "../options.ts";
import type { LogFile, RunLog } from "./run-log.ts";

/** How many points have been shown so far, and how many a restart kept from being shown. */
export interface Counts {
  shown: number;
  discarded: number;
}

/** A way to show the scalars of runs that may still grow. */
export interface View {
  /** Takes in what is new in these files of a run. */
  read(run: RunLog, files: LogFile[]): Promise<void>;
  /** The run's files have gone. */
  forget(run: RunLog): Promise<void>;
  /** Shows what has not been shown yet. */
  show(): Promise<Counts>;
}

/** Makes the function that picks the scalars that --tag asks for out of each event of one run. */
export function wantedScalars({ tag }: Options): (event: Event) => ScalarPoint[] {
  const pick = scalarPicker();
  if (tag === undefined) return pick;
  const wanted = tag.toLowerCase();
  return (event) => pick(event).filter((point) => point.tag.toLowerCase().includes(wanted));
}
