// A large message prints as more text than one string can hold, so printers can give it in pieces.

/** How many bytes, characters or values go into one piece. A multiple of three, so that base64 needs no padding. */
export const PIECE_LENGTH = 3072;

/** Parts of a long list or of long bytes, in order. */
export function* slicesOf<T extends { length: number; slice(start: number, end: number): T }>(whole: T): Generator<T> {
  for (let at = 0; at < whole.length; at += PIECE_LENGTH) yield whole.slice(at, at + PIECE_LENGTH);
}

/** Parts of a long string. None ends inside a surrogate pair, so each can be escaped and encoded alone. */
export function* substringsOf(text: string): Generator<string> {
  for (let at = 0, end = 0; at < text.length; at = end) {
    end = at + PIECE_LENGTH;
    if ((text.codePointAt(end - 1) ?? 0) > 0xffff) end++;
    yield text.slice(at, end);
  }
}
