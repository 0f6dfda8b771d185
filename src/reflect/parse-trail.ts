import { mismatch } from "../wire/errors.ts";
import { checkRequired } from "../wire/proto2.ts";
import { LISTED_NUMBER } from "../wire/rules.ts";
import type { Codec, Field, Message, PartialOptions } from "../wire/types.ts";
import type { AnyOptions } from "./any-types.ts";
import { ParseError, type ParseErrorCode, type TextPosition } from "./parse-error.ts";
import { Trail } from "./trail.ts";

export interface ParseOptions extends AnyOptions, PartialOptions {
  /** Skip the names of fields and enum values that the schema does not list, as a newer TensorFlow may write. */
  ignoreUnknown?: boolean;
}

/** What a parser must know to read one value of a field. */
export type ValueType = Pick<Field, "type" | "closed">;

/** Gives a parsed message back, unless it lacks a required field. */
export function complete<T extends Message>(codec: Codec<T>, message: Message, options: ParseOptions): T {
  checkRequired(codec, message, options, ParseError);
  return message as T;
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
    if (!this.#ignoreUnknown) this.fail("UNKNOWN_NAME", mismatch(expected, name));
  }

  /** Refuses a number that a closed enum does not list. */
  checkListed({ type, closed }: ValueType, value: unknown): void {
    if (closed && !Object.values(type).includes(value)) this.refuse(LISTED_NUMBER, value);
  }

  duplicate(what: string): never {
    this.fail("DUPLICATE", `expected ${what} once, found it again`);
  }

  override fail(code: ParseErrorCode, reason: string): never {
    throw new ParseError(code, reason, this.path, this.position());
  }
}
