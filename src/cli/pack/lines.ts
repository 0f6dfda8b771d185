import { FileError } from "../../files/file-error.ts";
import { maxBytesOf, overLimit, type SizeOptions } from "../../options/limits.ts";
import { NEWLINE, RETURN } from "../../reflect/ascii.ts";
import { concatBytes } from "../../wire/bytes.ts";
import { decodeUtf8 } from "../../wire/utf8.ts";
import { badRow } from "./rows.ts";

export interface Line {
  /** Counted from 1. */
  number: number;
  text: string;
  /** LF, CRLF or CR, or nothing at the end of the input. */
  ending: string;
}

/** Reads the input from its start, in batches. */
export type Lines = () => AsyncIterable<Line[]>;

/** A row is held as a string, and engines have none much longer. */
const MAX_ROW_BYTES = 0x10000000;

export function checkRowSize(size: number, line: number, limits: SizeOptions, hint = ""): void {
  const most = Math.min(maxBytesOf(limits), MAX_ROW_BYTES);
  if (size <= most) return;
  const reason =
    most < MAX_ROW_BYTES ? overLimit("a row", size, most) : "expected a row of at most 256 MiB, found more";
  throw new FileError("TOO_LARGE", `line ${line}: ${reason}${hint}`, {
    option: most < MAX_ROW_BYTES ? "maxBytes" : undefined,
  });
}

function lineOf(bytes: Uint8Array, number: number, ending: string): Line {
  const text = decodeUtf8(bytes);
  if (text === undefined || (number === 1 && text.includes("\0"))) {
    const hint = 'save a spreadsheet as "CSV UTF-8", and pipe a compressed file through gunzip';
    throw badRow({ line: number }, `expected UTF-8 text, found other bytes (${hint})`);
  }
  return { number, text: number === 1 ? text.replace(/^\ufeff/, "") : text, ending };
}

/** Cuts UTF-8 into lines. It works on bytes, so that a fault in the encoding has a line too. */
export async function* linesOf(chunks: AsyncIterable<Uint8Array>, limits: SizeOptions): AsyncGenerator<Line[]> {
  let begun: Uint8Array[] = [];
  let [size, number] = [0, 1];
  let afterReturn = false;

  function finish(last: Uint8Array, ending: string): Line {
    checkRowSize(size + last.length, number, limits);
    const bytes = begun.length > 0 ? concatBytes([...begun, last]) : last;
    [begun, size] = [[], 0];
    return lineOf(bytes, number++, ending);
  }

  for await (const chunk of chunks) {
    if (chunk.length === 0) continue;
    const lines: Line[] = [];
    let start = afterReturn && chunk[0] === NEWLINE ? 1 : 0;
    if (afterReturn) lines.push(finish(chunk.subarray(0, 0), start ? "\r\n" : "\r"));
    // Only the next chunk tells whether a last CR is half of a CRLF.
    afterReturn = chunk.at(-1) === RETURN;
    const end = chunk.length - Number(afterReturn);
    for (let at = start; at < end; at++) {
      if (chunk[at] !== NEWLINE && chunk[at] !== RETURN) continue;
      const ending = chunk[at] === NEWLINE ? "\n" : chunk[at + 1] === NEWLINE ? "\r\n" : "\r";
      lines.push(finish(chunk.subarray(start, at), ending));
      start = at + ending.length;
      at = start - 1;
    }
    begun.push(new Uint8Array(chunk.subarray(start, end)));
    size += end - start;
    checkRowSize(size, number, limits);
    yield lines;
  }
  if (size > 0 || afterReturn) yield [finish(new Uint8Array(0), afterReturn ? "\r" : "")];
}

/** The first lines from this one on, up to a number that are not blank. */
export async function firstLines(lines: Lines, from: number, count: number): Promise<Line[]> {
  const found: Line[] = [];
  for await (const batch of lines()) {
    for (const line of batch)
      if (line.number >= from && line.text.trim() !== "" && found.length < count) found.push(line);
    if (found.length === count) break;
  }
  return found;
}
