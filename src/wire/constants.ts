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

// Where the fast paths start and stop, as measured in Node 20.

/** V8 keeps a typed array of up to this size on its heap, where it takes 25 ns to make. A buffer takes 500. */
export const SHORT_LIST_BYTES = 64;
/** Up to this length, a run of varints does not repay making a `DataView`. */
export const SHORT_RUN_BYTES = 31;
/** The most room that the first arena of a decode has on a guess, in lists and in bytes. */
export const SPARE_LISTS = 32;
export const SPARE_BYTES = 8192;
/** The most that lists or messages share of one buffer. Any of them that is kept keeps it alive. */
export const SHARED_BYTES = 0x10000;
/** The 32-bit words that short and unpacked lists pass through. */
export const SCRATCH_WORDS = 2048;
/** Up to this many values, a loop copies a list sooner than `set`. */
export const FEW_VALUES = 4;

/** A string that is cut from a window keeps all of the window alive, so that is small. */
export const WINDOW_BYTES = 1024;
/** Up to this length, V8 copies a part of a string. Finding it among the recent ones is as quick, and saves memory. */
export const SHORT_STRING = 12;
/** An input this small holds too few strings to repay a window. */
export const SMALL_INPUT_BYTES = 96;
/** The longest string of a small input that is sought among the recent ones. */
export const SHORT_IN_SMALL_INPUT = 32;
/** Up to this length, a loop writes ASCII sooner than `encodeInto`, which takes 70 ns with its view. */
export const SHORT_WRITE = 24;

export const RECENT_SLOT_BITS = 12;
/** Longer strings seldom recur. */
export const MAX_RECENT_BYTES = 64;

/** The most that the idle writer may hold, so that one huge message does not keep its memory for good. */
export const IDLE_WRITER_BYTES = 0x800000;
