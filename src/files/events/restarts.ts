import { type Event, SessionLog_SessionStatus } from "../../messages/summary/event.ts";
import { valuesOf } from "./read-events.ts";

/** Going back to `step`, at an event's position, discards the earlier points from that step on. */
interface Rewind {
  position: number;
  step: bigint;
}

/** A later rewind to an earlier step discards all that another did. Without those, steps rise with positions. */
function addRewind(rewinds: Rewind[], rewind: Rewind): void {
  while (rewinds.length > 0 && rewinds[rewinds.length - 1].step >= rewind.step) rewinds.pop();
  rewinds.push(rewind);
}

/** The first rewind after a point goes back the furthest. */
function isRewound(rewinds: readonly Rewind[], position: number, step: bigint): boolean {
  let [low, high] = [0, rewinds.length];
  while (low < high) {
    const middle = (low + high) >>> 1;
    if (rewinds[middle].position > position) high = middle;
    else low = middle + 1;
  }
  return low < rewinds.length && rewinds[low].step <= step;
}

/** TensorBoard turns these into summaries before it looks at steps. */
const STEPPED_EVENTS = ["summary", "graphDef", "taggedRunMetadata"];

/**
 * Tells which of a run's points TensorBoard discards because the job was restarted. It keeps the restarts and not the
 * points, so a second pass over the events can leave them out.
 */
export class Restarts {
  readonly #ofRun: Rewind[] = [];
  readonly #ofTags = new Map<string, { highestStep: bigint; rewinds: Rewind[] }>();
  #events = 0;
  /** From file version 2 on, a job announces its restart. A file without a version has that of the file before it. */
  #areAnnounced = false;
  #lastStep = -1n;

  /** Takes the run's next event, and returns its position. */
  see(event: Event): number {
    const { what, step } = event;
    const position = this.#events++;
    if (what?.case === "fileVersion") this.#areAnnounced = Number(what.value.split("brain.Event:").at(-1)) >= 2;
    // One of TensorBoard's loaders passes over a run's first START. PyTorch's `purge_step` writes no other.
    if (this.#areAnnounced && what?.case === "sessionLog" && what.value.status === SessionLog_SessionStatus.START) {
      addRewind(this.#ofRun, { position, step });
    }
    const goesBack = !this.#areAnnounced && step < this.#lastStep;
    for (const { tag } of valuesOf(event)) {
      const known = this.#ofTags.get(tag);
      if (!known) this.#ofTags.set(tag, { highestStep: step, rewinds: [] });
      else if (step > known.highestStep) known.highestStep = step;
      else if (goesBack) {
        addRewind(known.rewinds, { position, step });
        known.highestStep = step;
      }
    }
    if (what && STEPPED_EVENTS.includes(what.case)) this.#lastStep = step;
    return position;
  }

  /** Whether an event seen so far discards this point, which came with the event at `position`. */
  discards({ tag, step }: { tag: string; step: bigint }, position: number): boolean {
    return isRewound(this.#ofRun, position, step) || isRewound(this.#ofTags.get(tag)?.rewinds ?? [], position, step);
  }
}

/** Points in the order in which they were logged, each with the position of its event. */
export class LoggedPoints<Point extends { tag: string; step: bigint }> {
  readonly all: Point[] = [];
  readonly #positions: number[] = [];

  add(point: Point, position: number): void {
    this.all.push(point);
    this.#positions.push(position);
  }

  keptBy(restarts: Restarts): Point[] {
    return this.all.filter((point, at) => !restarts.discards(point, this.#positions[at]));
  }
}
