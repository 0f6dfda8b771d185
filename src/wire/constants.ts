// These stand alone in a module so that the build folds `(3 << 3) | LEN` into one number.

/** Wire type of integers, bools and enums. */
export const VARINT = 0;
/** Wire type of `double`, `fixed64` and `sfixed64`. */
export const I64 = 1;
/** Wire type of strings, bytes, messages, map entries and packed lists. */
export const LEN = 2;
/** Wire type of the tag that opens a group. */
export const START_GROUP = 3;
export const END_GROUP = 4;
/** Wire type of `float`, `fixed32` and `sfixed32`. */
export const I32 = 5;

/** Tells a `Writer` to write a value even when it is the default, as oneofs and optional fields need. */
export const ALWAYS = true;

export const DEFAULT_MAX_DEPTH = 100;
export const MAX_MESSAGE_BYTES = 0x7fffffff;
/** Room for a tag and the longest varint. */
export const FIELD_BYTES = 16;
