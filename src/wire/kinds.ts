/** The built-in class of a value. Unlike `instanceof`, it holds for values from another realm. */
export function classOf(value: unknown): string | undefined {
  return (value as { [Symbol.toStringTag]?: string } | undefined)?.[Symbol.toStringTag];
}

/** `instanceof` goes first, as `classOf` takes 30 ns in Bun and 10 in Node. */
export function isBytes(value: unknown): value is Uint8Array {
  return value instanceof Uint8Array || classOf(value) === "Uint8Array";
}

export function isMap(value: unknown): value is Map<unknown, unknown> {
  return value instanceof Map || classOf(value) === "Map";
}

/** The name of a value's built-in kind, such as `Object`, `Date` or `Float32Array`. */
export function kindOf(value: unknown): string {
  return Object.prototype.toString.call(value).slice("[object ".length, -1);
}

/** An object that is only its properties: no array, Map, Date, promise or the like. */
export function isPlainObject(value: unknown): value is Record<string, unknown> {
  return typeof value === "object" && value !== null && (value.constructor === Object || kindOf(value) === "Object");
}

/** An array or a typed array. */
export function isList(value: unknown): value is ArrayLike<unknown> {
  return Array.isArray(value) || (ArrayBuffer.isView(value) && "length" in value);
}
