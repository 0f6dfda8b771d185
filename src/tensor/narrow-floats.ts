// The floats of 16 bits or fewer, which tensors hold as bit patterns.

import type { DType } from "./dtypes.ts";

/** `ieee` has infinities and NaNs. `fn` has only NaN, in its last pattern, and `fnuz` has it in place of -0. */
type Specials = "ieee" | "fn" | "fnuz" | "none";
type Format = [exponentBits: number, fractionBits: number, bias: number, specials: Specials];

const FORMATS: Partial<Record<DType, Format>> = {
  float16: [5, 10, 15, "ieee"],
  bfloat16: [8, 7, 127, "ieee"],
  float8_e5m2: [5, 2, 15, "ieee"],
  float8_e4m3fn: [4, 3, 7, "fn"],
  float8_e4m3fnuz: [4, 3, 8, "fnuz"],
  float8_e4m3b11fnuz: [4, 3, 11, "fnuz"],
  float8_e5m2fnuz: [5, 2, 16, "fnuz"],
  float4_e2m1fn: [2, 1, 1, "none"],
};

function widen(bits: number, [exponentBits, fractionBits, bias, specials]: Format): number {
  const signBit = 1 << (exponentBits + fractionBits);
  const sign = bits & signBit ? -1 : 1;
  const exponent = (bits & (signBit - 1)) >> fractionBits;
  const fraction = bits & ((1 << fractionBits) - 1);
  if (specials === "fnuz" && bits === signBit) return Number.NaN;
  if (specials === "fn" && (bits | signBit) === 2 * signBit - 1) return Number.NaN;
  if (specials === "ieee" && exponent === (1 << exponentBits) - 1) return fraction ? Number.NaN : sign / 0;
  const significand = exponent === 0 ? 2 * fraction : fraction + (1 << fractionBits);
  return sign * significand * 2 ** (exponent - bias - fractionBits);
}

const tables: Partial<Record<DType, Float32Array>> = {};

export function isNarrowFloat(dtype: DType): boolean {
  return dtype in FORMATS;
}

function formatOf(dtype: DType): Format {
  return FORMATS[dtype] as Format;
}

/** The value of each bit pattern. */
export function narrowFloatValues(dtype: DType): Float32Array {
  const format = formatOf(dtype);
  const [exponentBits, fractionBits] = format;
  tables[dtype] ??= new Float32Array(2 ** (1 + exponentBits + fractionBits)).map((_, bits) => widen(bits, format));
  return tables[dtype];
}

/** The pattern nearest to a value, the even one at a tie. Undefined for a value that the dtype cannot come near. */
export function narrowFloatBits(dtype: DType, value: number): number | undefined {
  const values = narrowFloatValues(dtype);
  const [, fractionBits, bias, specials] = formatOf(dtype);
  const signBit = values.length / 2;
  if (Number.isNaN(value)) return specials === "none" ? undefined : specials === "fnuz" ? signBit : signBit - 1;
  const size = Math.abs(value);
  const sign = value < 0 || Object.is(value, -0) ? signBit : 0;
  const perExponent = 2 ** fractionBits;
  if (size === Number.POSITIVE_INFINITY) return specials === "ieee" ? sign + signBit - perExponent : undefined;
  // Patterns rise with their values, by `perExponent` for each doubling. Below the least exponent they rise evenly.
  const exponent = Math.max(Math.floor(Math.log2(size)), 1 - bias);
  const steps = size / 2 ** (exponent - fractionBits);
  const rounded = steps % 1 === 0.5 ? 2 * Math.round(steps / 2) : Math.round(steps);
  const bits = (exponent + bias - 1) * perExponent + rounded;
  if (bits >= signBit || !Number.isFinite(values[bits])) return undefined;
  return bits === 0 && specials === "fnuz" ? 0 : sign + bits;
}
