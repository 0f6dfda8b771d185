// A safetensors file is the size of its header as a u64, the header in JSON, and the tensors' bytes without gaps.
import type { DType } from "../../tensor/dtypes.ts";

/** The bytes before the header. */
export const SIZE_BYTES = 8;
/** The format's own limit. */
export const MAX_HEADER_BYTES = 100_000_000;
/** The one key of the header that names no tensor. */
export const METADATA_KEY = "__metadata__";

/** The format's name for each dtype that it shares with TensorFlow. */
export const STORED_NAMES: Readonly<Partial<Record<DType, string>>> = {
  bool: "BOOL",
  uint8: "U8",
  uint16: "U16",
  uint32: "U32",
  uint64: "U64",
  int8: "I8",
  int16: "I16",
  int32: "I32",
  int64: "I64",
  float8_e5m2: "F8_E5M2",
  float8_e4m3fn: "F8_E4M3",
  float8_e4m3fnuz: "F8_E4M3FNUZ",
  float8_e5m2fnuz: "F8_E5M2FNUZ",
  float16: "F16",
  bfloat16: "BF16",
  float32: "F32",
  float64: "F64",
  complex64: "C64",
};
