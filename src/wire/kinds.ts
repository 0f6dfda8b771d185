/** The built-in class of a value. Unlike `instanceof`, it holds for values from another realm. */
export function classOf(value: unknown): string | undefined {
  return (value as { [Symbol.toStringTag]?: string } | undefined)?.[Symbol.toStringTag];
}

/** `instanceof` goes first, as `classOf` takes 30 ns in Bun and 10 in Node. */
export function isBytes(value: unknown): value is Uint8Array {
  return value instanceof Uint8Array || classOf(value) === "Uint8Array";
}

export function isPlainObject(value: unknown): value is Record<string, unknown> {
  return typeof value === "object" && value !== null && !Array.isArray(value) && !classOf(value);
}

export function isList(value: unknown): boolean {
  return Array.isArray(value) || ArrayBuffer.isView(value);
}
