import { type DType, findDType } from "../tensor/dtypes.ts";
import { elementCount } from "../tensor/shape.ts";

/** The bytes of one element, if the dtype has a fixed width. */
export function widthOf(dtype: DType): number | undefined {
  const info = findDType(dtype);
  return info?.Data && info.lanes * info.Data.BYTES_PER_ELEMENT;
}

/** The bytes of all elements, if the dtype has a fixed width. */
export function sizeOf({ dtype, shape }: { dtype: DType; shape: readonly number[] }): number | undefined {
  const width = widthOf(dtype);
  return width && width * elementCount(shape);
}
