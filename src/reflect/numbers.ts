/** The number with the fewest digits that rounds to the same 32-bit float. */
export function shortestFloat(value: number): number {
  const float = Math.fround(value);
  if (float === 0 || !Number.isFinite(float)) return float;
  // A normal float that needs under six digits shows them at six, followed by zeros.
  for (let digits = Math.abs(float) < 1.2e-38 ? 1 : 6; ; digits++) {
    const candidate = Number(float.toPrecision(digits));
    if (Math.fround(candidate) === float) return candidate;
  }
}

/** Like `String`, but it keeps the sign of -0. */
export function numberText(value: number): string {
  return Object.is(value, -0) ? "-0" : String(value);
}

export const JSON_NUMBER = /^(-?)(0|[1-9]\d*)(?:\.(\d+))?(?:[eE]([+-]?\d+))?$/;

/** The exact value of a JSON number such as `1.5e3`, if it is a whole number of at most 20 digits. */
export function exactInteger(text: string): bigint | undefined {
  const match = JSON_NUMBER.exec(text);
  if (!match) return undefined;
  const [, sign, whole, fraction = "", exponent = "0"] = match;
  const digits = whole + fraction;
  const first = digits.search(/[1-9]/);
  if (first < 0) return 0n;
  const point = whole.length + Number(exponent);
  if (point <= first || point - first > 20 || /[1-9]/.test(digits.slice(point))) return undefined;
  return BigInt(sign + digits.slice(first, point).padEnd(point - first, "0"));
}
