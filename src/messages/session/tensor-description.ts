import { defineMessage } from "../../wire/define.ts";
import { type Codec, ENUM, LEN, type Message, VARINT } from "../../wire/index.ts";
import { TensorShapeProto } from "../tensor/tensor-shape.ts";
import { DataType } from "../tensor/types.ts";
import { AllocationDescription } from "./allocation-description.ts";

/** A tensor that a step made, without its values. */
export interface TensorDescription extends Message {
  dtype: DataType;
  shape: TensorShapeProto | undefined;
  allocationDescription: AllocationDescription | undefined;
}

export const TensorDescription: Codec<TensorDescription> = /* @__PURE__ */ defineMessage<TensorDescription>({
  typeName: "tensorflow.TensorDescription",
  fields: () => ({
    dtype: [1, DataType],
    shape: [2, TensorShapeProto],
    allocationDescription: [4, AllocationDescription],
  }),
  read(r, m = { dtype: 0, shape: undefined, allocationDescription: undefined }) {
    for (const outer = r.enter(); r.more(outer); ) switch (r.tag()) {
      case (1 << 3) | VARINT: m.dtype = ENUM.read(r); break;
      case (2 << 3) | LEN: m.shape = TensorShapeProto.read(r, m.shape); break;
      case (4 << 3) | LEN: m.allocationDescription = AllocationDescription.read(r, m.allocationDescription); break;
      default: r.unknown(m);
    }
    return m;
  },
  write(w, m) {
    ENUM.write(w, 1, m.dtype);
    w.message(2, TensorShapeProto, m.shape);
    w.message(4, AllocationDescription, m.allocationDescription);
    w.unknown(m.$unknown);
  },
});
