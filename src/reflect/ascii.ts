// The bytes that the text and JSON parsers look for.
export const TAB = 9;
export const NEWLINE = 10;
export const RETURN = 13;
export const SPACE = 32;
export const DOUBLE_QUOTE = 34;
export const HASH = 35;
export const SINGLE_QUOTE = 39;
export const PLUS = 43;
export const MINUS = 45;
export const DOT = 46;
export const SLASH = 47;
export const COLON = 58;
export const OPEN_ANGLE = 60;
export const OPEN_BRACKET = 91;
export const BACKSLASH = 92;
export const OPEN_BRACE = 123;

export function isDigit(byte: number): boolean {
  return byte >= 48 && byte <= 57;
}

/** A letter, a digit or an underscore. */
export function isWordByte(byte: number): boolean {
  return ((byte | 32) >= 97 && (byte | 32) <= 122) || byte === 95 || isDigit(byte);
}

/** The value of a hexadecimal digit, or 16 for anything else. */
export function digitValue(byte: number): number {
  if (isDigit(byte)) return byte - 48;
  const lowerCase = byte | 32;
  return lowerCase >= 97 && lowerCase <= 102 ? lowerCase - 87 : 16;
}
