import { EncodeError } from "../wire/errors.ts";
import { checkTensor } from "./content.ts";
import type { DType, Owned, TensorInput } from "./dtypes.ts";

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

/** A real tensor's values in a new `Float32Array`. Floats of 16 bits or fewer widen exactly; wider numbers round. */
export function toFloat32(tensor: TensorInput): Owned<Float32Array> {
  const { dtype, Data, lanes } = checkTensor(tensor);
  if (!Data || lanes > 1) throw new EncodeError("BAD_VALUE", `expected real numbers, found ${dtype}`, "Tensor.dtype");
  const data = tensor.data as Uint16Array;
  const format = FORMATS[dtype];
  if (!format) return dtype.endsWith("int64") ? Float32Array.from(data, Number) : new Float32Array(data);
  tables[dtype] ??= new Float32Array(256 ** Data.BYTES_PER_ELEMENT).map((_, bits) => widen(bits, format));
  const table = tables[dtype];
  const floats = new Float32Array(data.length);
  for (let i = 0; i < data.length; i++) floats[i] = table[data[i]];
  return floats;
}
