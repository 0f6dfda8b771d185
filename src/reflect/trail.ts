import { EncodeError, type EncodeErrorCode, maxDepthOf, mismatch, shortName, show, tooDeep } from "../wire/errors.ts";
import type { Codec, DepthOptions, Field } from "../wire/types.ts";

/** Follows a walk over a message by its field tables: it keeps the depth, and names the place of a fault. */
export class Trail {
  /** The fields, indexes and keys that lead to the current value. They become text only on failure. */
  readonly steps: unknown[] = [];
  #root: Codec;
  #maxDepth: number;
  #depth = -1;

  constructor(root: Codec, options?: DepthOptions) {
    this.#root = root;
    this.#maxDepth = maxDepthOf(options);
  }

  get path(): string {
    const steps = this.steps.map((step) =>
      typeof step === "object" && step ? `.${(step as Field).name}` : `[${show(step)}]`,
    );
    return shortName(this.#root) + steps.join("");
  }

  /** Visits a field, a list index or a map key. */
  at<T>(step: unknown, visit: () => T): T {
    this.steps.push(step);
    const result = visit();
    this.steps.pop();
    return result;
  }

  /** Visits a message or a map entry. */
  nested<T>(visit: () => T): T {
    if (++this.#depth > this.#maxDepth) this.fail("TOO_DEEP", tooDeep(this.#maxDepth));
    try {
      return visit();
    } catch (error) {
      // A raised maxDepth can outrun the stack, which the engine reports as a RangeError.
      throw this.#depth === 0 && error instanceof RangeError ? this.fail("TOO_LARGE", error.message) : error;
    } finally {
      this.#depth--;
    }
  }

  refuse(expected: string, found: unknown): never {
    this.fail("BAD_VALUE", mismatch(expected, found));
  }

  fail(code: EncodeErrorCode, reason: string): never {
    throw new EncodeError(code, reason, this.path);
  }
}
