import { TensorProto } from "../../messages/index.ts";
import { dtypeOf } from "../../tensor/dtypes.ts";
import { partialShapeOf } from "../../tensor/shape.ts";
import type { DepthOptions } from "../../wire/types.ts";
import { shapeCell } from "../report/cells.ts";
import type { Shape } from "../report/types.ts";
import { entryFor, type Tally } from "./tally.ts";

export interface TensorFacts {
  tensors?: { dtype: string; shape: Shape; records: number }[];
}

/** Counts the records of each dtype and shape. */
export function tensorTally(options: DepthOptions): Tally {
  const rows = new Map<string, { dtype: string; shape: ReturnType<typeof shapeCell>; records: number }>();
  return {
    add(record) {
      const proto = TensorProto.decode(record, options);
      const dtype = dtypeOf(proto.dtype) ?? String(proto.dtype);
      const shape = shapeCell(partialShapeOf(proto.tensorShape));
      entryFor(rows, dtype + shape.text, () => ({ dtype, shape, records: 0 })).records++;
    },
    summary: () => ({ tables: [{ name: "tensors", rows: [...rows.values()].sort((a, b) => b.records - a.records) }] }),
  };
}
