import { mismatch } from "../wire/errors.ts";
import type { Codec } from "../wire/types.ts";
import type { AnyOptions } from "./any-types.ts";
import { ParseError, type ParseErrorCode, type TextPosition } from "./parse-error.ts";
import { Trail } from "./trail.ts";

export interface ParseOptions extends AnyOptions {
  /** Skip the names of fields and enum values that the schema does not list, as a newer TensorFlow may write. */
  ignoreUnknown?: boolean;
}

/** A trail whose faults are `ParseError`s. */
export class ParseTrail extends Trail {
  /** Tells where in the text the parser stands. */
  position: () => TextPosition | undefined = () => undefined;
  readonly #ignoreUnknown: boolean | undefined;

  constructor(root: Codec, options: ParseOptions) {
    super(root, options);
    this.#ignoreUnknown = options.ignoreUnknown;
  }

  /** Refuses a name that the schema does not list, unless such names are to be skipped. */
  unknownName(expected: string, name: string): undefined {
    if (!this.#ignoreUnknown) this.fail("UNKNOWN_NAME", `${mismatch(expected, name)} (option ignoreUnknown skips it)`);
  }

  duplicate(what: string): never {
    this.fail("DUPLICATE", `expected ${what} once, found it again`);
  }

  override fail(code: ParseErrorCode, reason: string): never {
    throw new ParseError(code, reason, this.path, this.position());
  }
}
