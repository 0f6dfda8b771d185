import { FRAME_BYTES } from "../records/framing.ts";
import type { Frames } from "../records/record-run.ts";

/** Collects copies of framed records, in memory that it uses again once it is cleared. */
export class FrameStore {
  #bytes = new Uint8Array(0);
  #starts: number[] = [];
  #lengths: number[] = [];
  size = 0;

  get count(): number {
    return this.#lengths.length;
  }

  add(frame: Uint8Array): void {
    if (this.size + frame.length > this.#bytes.length) {
      const larger = new Uint8Array(Math.ceil(1.5 * this.size) + frame.length);
      larger.set(this.#bytes.subarray(0, this.size));
      this.#bytes = larger;
    }
    this.#bytes.set(frame, this.size);
    this.#starts.push(this.size);
    this.#lengths.push(frame.length - FRAME_BYTES);
    this.size += frame.length;
  }

  frame(at: number): Uint8Array {
    return this.#bytes.subarray(this.#starts[at], this.#starts[at] + FRAME_BYTES + this.#lengths[at]);
  }

  /** Empties the store. What it held is valid until the next `add`. */
  take(): Frames {
    const taken = { frames: this.#bytes.subarray(0, this.size), lengths: this.#lengths };
    this.#starts = [];
    this.#lengths = [];
    this.size = 0;
    return taken;
  }
}
