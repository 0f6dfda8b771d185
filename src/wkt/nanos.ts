export const MAX_NANOS = 999_999_999;

/** Writes nanoseconds as a fraction of 0, 3, 6 or 9 digits. */
export function fractionOf(nanos: number): string {
  return nanos === 0 ? "" : `.${String(nanos).padStart(9, "0").replace(/(000)+$/, "")}`;
}

export function nanosOf(digits = ""): number {
  return Number(digits.padEnd(9, "0"));
}
