// Named tensors of any format, as `inspect`, `export` and `diff` see them.
import { sizeOf } from "../../files/tensor-size.ts";
import type { DType, Tensor } from "../../tensor/dtypes.ts";
import { elementCount } from "../../tensor/shape.ts";
import { type Row, shapeCell, sizeCell } from "../report/cells.ts";
import { shellWord } from "../report/wording.ts";

/** What is known of a tensor before it is read. */
export interface Layout {
  dtype: DType;
  shape: number[];
}

/** A tensor that is read when it is asked for. */
export interface ListedTensor extends Layout {
  read(): Promise<Tensor> | Tensor;
  /** Its little-endian bytes, where the format can give them a little at a time. */
  chunks?: (() => AsyncIterable<Uint8Array>) | undefined;
}

/** A row of a table of tensors. `size` is in bytes, and strings have none. */
export interface TensorFacts {
  name: string;
  dtype: string;
  shape: number[];
  values: number;
  size?: number;
}

const LONGEST_SAMPLE = 200;

/** The cells that follow a tensor's name. */
export function layoutCells(layout: Layout): Row {
  const { dtype, shape } = layout;
  const size = sizeOf(layout);
  return {
    dtype,
    shape: shapeCell(shape),
    values: elementCount(shape),
    size: size === undefined ? size : sizeCell(size),
  };
}

/** How many values the tensors have, and their bytes without strings. */
export function totalCells(layouts: readonly Layout[]): Row {
  return {
    values: layouts.reduce((sum, { shape }) => sum + elementCount(shape), 0),
    dataSize: sizeCell(layouts.reduce((sum, layout) => sum + (sizeOf(layout) ?? 0), 0)),
  };
}

/** A name to show in a sample command. */
export function sampleName(names: Iterable<string>): string | undefined {
  const name = [...names].find((each) => each !== "" && each[0] !== "-" && each.length < LONGEST_SAMPLE);
  return name && shellWord(name);
}
