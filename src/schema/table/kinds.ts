// The kinds of field that the loops tell apart. They stand alone in a module so that the build folds them in.

export const SCALAR = 0;
export const CLOSED_ENUM = 1;

// A field that adds to its earlier value when it comes again.
export const MESSAGE = 2;
export const MESSAGES = 3;
/** A list in a typed array. */
export const NUMBERS = 4;
/** A list of strings or bytes. */
export const TEXTS = 5;
export const ENTRIES = 6;
/** A list of bools or of an open enum. */
export const SMALL_VALUES = 7;
export const CLOSED_ENUMS = 8;
export const GROUP_MESSAGE = 9;
export const GROUP_MESSAGES = 10;
