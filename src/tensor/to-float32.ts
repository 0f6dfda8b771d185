import { EncodeError } from "../wire/errors.ts";
import { checkTensor } from "./content.ts";
import type { Owned, TensorInput } from "./dtypes.ts";
import { isNarrowFloat, narrowFloatValues } from "./narrow-floats.ts";

export { isNarrowFloat };

/** A real tensor's values in a new `Float32Array`. Floats of 16 bits or fewer widen exactly; wider numbers round. */
export function toFloat32(tensor: TensorInput): Owned<Float32Array> {
  const { dtype, Data, lanes } = checkTensor(tensor);
  if (!Data || lanes > 1) throw new EncodeError("BAD_VALUE", `expected real numbers, found ${dtype}`, "Tensor.dtype");
  const data = tensor.data as Uint16Array;
  if (!isNarrowFloat(dtype)) return dtype.endsWith("int64") ? Float32Array.from(data, Number) : new Float32Array(data);
  const table = narrowFloatValues(dtype);
  const floats = new Float32Array(data.length);
  for (let i = 0; i < data.length; i++) floats[i] = table[data[i]];
  return floats;
}
