/** Bytes from hex. Spaces are for the reader. */
export const hex = (text) => new Uint8Array(Buffer.from(text.replaceAll(" ", ""), "hex"));
export const toHex = (bytes) => Buffer.from(bytes).toString("hex");
export const utf8 = (text) => new TextEncoder().encode(text);
export const join = (...parts) => new Uint8Array(Buffer.concat(parts));
export const repeat = (bytes, times) => new Uint8Array(Buffer.alloc(bytes.length * times, bytes));

// Wire format put together by hand, so that tests do not lean on the Writer that they judge.
export function varint(value) {
  const bytes = [];
  let rest = BigInt.asUintN(64, BigInt(value));
  for (; rest > 127n; rest >>= 7n) bytes.push(Number(rest & 127n) | 128);
  return Uint8Array.from([...bytes, Number(rest)]);
}

export const tag = (number, wireType) => varint(number * 8 + wireType);

/** A length-delimited field. */
export function field(number, ...parts) {
  const content = join(...parts);
  return join(tag(number, 2), varint(content.length), content);
}
