import { defineMessage } from "../../wire/define.ts";
import { type Codec, ENUM, type Message, VARINT } from "../../wire/index.ts";

type WithRefs<Types> = Types & { readonly [Name in Exclude<keyof Types & string, "DT_INVALID"> as `${Name}_REF`]: number };

function withRefs<Types extends Record<string, number>>(types: Types): WithRefs<Types> {
  for (const [name, number] of Object.entries(types)) if (number) (types as Record<string, number>)[`${name}_REF`] = number + 100;
  return types as WithRefs<Types>;
}

const BASE_TYPES = {
  /** No type was set. */
  DT_INVALID: 0,
  DT_FLOAT: 1,
  DT_DOUBLE: 2,
  DT_INT32: 3,
  DT_UINT8: 4,
  DT_INT16: 5,
  DT_INT8: 6,
  /** Any run of bytes, text or not. */
  DT_STRING: 7,
  /** Two float32s: the real part, then the imaginary. */
  DT_COMPLEX64: 8,
  DT_INT64: 9,
  DT_BOOL: 10,
  /** An int8 that stands for a real number on a scale kept elsewhere. The other `Q` types do likewise. */
  DT_QINT8: 11,
  DT_QUINT8: 12,
  DT_QINT32: 13,
  /** The upper 16 bits of a float32. */
  DT_BFLOAT16: 14,
  DT_QINT16: 15,
  DT_QUINT16: 16,
  DT_UINT16: 17,
  /** Two float64s: the real part, then the imaginary. */
  DT_COMPLEX128: 18,
  /** IEEE 754 float16. */
  DT_HALF: 19,
  /** A handle to state that lives outside the tensor, such as a variable or a table. */
  DT_RESOURCE: 20,
  /** A boxed object of the runtime, such as a dataset or a list of tensors. */
  DT_VARIANT: 21,
  DT_UINT32: 22,
  DT_UINT64: 23,
  /** One byte, with 5 bits of exponent and 2 of fraction. */
  DT_FLOAT8_E5M2: 24,
  /** One byte, with 4 bits of exponent and 3 of fraction. It has no infinities. */
  DT_FLOAT8_E4M3FN: 25,
  /** 4 bits of exponent with a bias of 8, and neither infinities nor a negative zero. */
  DT_FLOAT8_E4M3FNUZ: 26,
  /** 4 bits of exponent with a bias of 11, and neither infinities nor a negative zero. */
  DT_FLOAT8_E4M3B11FNUZ: 27,
  /** 5 bits of exponent with a bias of 16, and neither infinities nor a negative zero. */
  DT_FLOAT8_E5M2FNUZ: 28,
  DT_INT4: 29,
  DT_UINT4: 30,
  // These three are newer than TensorFlow 2.19.
  DT_INT2: 31,
  DT_UINT2: 32,
  /** Four bits, with 2 of exponent and 1 of fraction. It has neither infinities nor NaN. */
  DT_FLOAT4_E2M1FN: 33,
} as const;

/** What a tensor's elements are. Each `_REF` type, 100 above its base, is a TensorFlow 1 variable's mutable tensor. */
export const DataType: WithRefs<typeof BASE_TYPES> = /* @__PURE__ */ withRefs(BASE_TYPES);
export type DataType = number;

/** An element type on its own, for places that need a message. */
export interface SerializedDType extends Message {
  datatype: DataType;
}

export const SerializedDType: Codec<SerializedDType> = /* @__PURE__ */ defineMessage<SerializedDType>({
  typeName: "tensorflow.SerializedDType",
  fields: () => ({
    datatype: [1, DataType],
  }),
  read(r, m = { datatype: 0 }) {
    for (const outer = r.enter(); r.more(outer); ) switch (r.tag()) {
      case (1 << 3) | VARINT: m.datatype = ENUM.read(r); break;
      default: r.unknown(m);
    }
    return m;
  },
  write(w, m) {
    ENUM.write(w, 1, m.datatype);
    w.unknown(m.$unknown);
  },
});
