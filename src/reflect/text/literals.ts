import { concatBytes } from "../../wire/bytes.ts";
import type { ScalarRules } from "../../wire/types.ts";
import { BACKSLASH, DOUBLE_QUOTE, SINGLE_QUOTE } from "../ascii.ts";
import type { ParseTrail } from "../parse-trail.ts";
import type { Scanner } from "../scanner.ts";
import { unescapeBytes } from "./escapes.ts";

const INTEGER = /^(?:0[xX]0*[\da-fA-F]{1,16}|0+[0-7]{0,22}|[1-9]\d{0,19})$/;
const DECIMAL = /^(?:(?:0|[1-9]\d*)(?:\.\d*)?|\.\d+)(?:e[+-]?\d+)?f?$/i;

function isQuote(byte: number): boolean {
  return byte === DOUBLE_QUOTE || byte === SINGLE_QUOTE;
}

/** Reads one or more quoted strings that follow one another, as one. */
function readQuoted(scanner: Scanner, trail: ParseTrail, asText: boolean): string | Uint8Array {
  if (!isQuote(scanner.peek())) scanner.unexpected("a quoted string");
  const first = scanner.mark;
  const parts: Uint8Array[] = [];
  for (let more = true; more; ) {
    const start = scanner.mark + 1;
    const end = scanner.quoted();
    more = isQuote(scanner.peek());
    scanner.mark = first;
    let plain = start;
    while (plain < end && scanner.bytes[plain] !== BACKSLASH) plain++;
    if (asText && plain === end && !more && parts.length === 0) return scanner.text(start, end);
    const part = unescapeBytes(scanner.bytes.subarray(start, end));
    if (typeof part === "number") {
      scanner.mark = start + part;
      trail.fail("SYNTAX", "expected an escape such as \\n, \\377, \\xff or \\u00e9, found another use of a backslash");
    }
    parts.push(part);
    if (more) scanner.peek();
  }
  const bytes = parts.length === 1 ? parts[0] : concatBytes(parts);
  return asText ? scanner.utf8(bytes) : bytes;
}

function floatOf(word: string): number | undefined {
  if (DECIMAL.test(word)) return Number.parseFloat(word);
  if (/^inf(inity)?$/i.test(word)) return Number.POSITIVE_INFINITY;
  return /^nan$/i.test(word) ? Number.NaN : undefined;
}

function integerOf(word: string): bigint | undefined {
  if (word.length > 64 || !INTEGER.test(word)) return undefined;
  return BigInt(/^0\d/.test(word) ? `0o${word}` : word);
}

function valueOfWord(type: ScalarRules, word: string, negative: boolean): unknown {
  const { name } = type;
  if (name === "float" || name === "double") {
    const size = floatOf(word);
    const value = negative && size !== undefined && !Number.isNaN(size) ? -size : size;
    // Unlike the other formats, text rounds a float that is too large to infinity.
    return name === "float" && value !== undefined ? Math.fround(value) : value;
  }
  if (name === "bool") {
    if (negative) return undefined;
    if (/^(true|True|t)$/.test(word) || integerOf(word) === 1n) return true;
    return /^(false|False|f)$/.test(word) || integerOf(word) === 0n ? false : undefined;
  }
  const size = integerOf(word);
  const isSigned = type.fits(type.normalize(-1));
  if (size === undefined || (negative && !isSigned)) return undefined;
  const value = negative ? -size : size;
  return typeof type.empty === "bigint" ? value : Number(value);
}

/** Reads a scalar. For an enum it reads a number only. */
export function readLiteral(scanner: Scanner, trail: ParseTrail, type: ScalarRules): unknown {
  const { name } = type;
  if (name === "string" || name === "bytes") return readQuoted(scanner, trail, name === "string");
  const negative = scanner.eat("-");
  const start = scanner.mark;
  const word = scanner.word(`a value of type ${name}`);
  scanner.mark = start;
  const value = valueOfWord(type, word, negative);
  if (!type.fits(value)) trail.refuse(name, negative ? `-${word}` : word);
  return value;
}

export function skipLiteral(scanner: Scanner, trail: ParseTrail): void {
  if (isQuote(scanner.peek())) {
    readQuoted(scanner, trail, false);
  } else {
    scanner.eat("-");
    scanner.word("a value");
  }
}
