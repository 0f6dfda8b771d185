import { defineMessage } from "../../wire/define.ts";
import { type Codec, DOUBLE, DOUBLE_LIST, EMPTY_FLOAT64, I64, LEN, type Message, REPEATED } from "../../wire/index.ts";

/** How a set of numbers is spread, as counts in ranges. */
export interface HistogramProto extends Message {
  min: number;
  max: number;
  /** How many numbers there were. */
  num: number;
  sum: number;
  sumSquares: number;
  /** The upper end of each range, rising. A range starts where the one before it ends. */
  bucketLimit: Float64Array;
  /** The count in each range. */
  bucket: Float64Array;
}

export const HistogramProto: Codec<HistogramProto> = /* @__PURE__ */ defineMessage<HistogramProto>({
  typeName: "tensorflow.HistogramProto",
  fields: () => ({
    min: [1, "double"],
    max: [2, "double"],
    num: [3, "double"],
    sum: [4, "double"],
    sumSquares: [5, "double"],
    bucketLimit: [6, "double", REPEATED],
    bucket: [7, "double", REPEATED],
  }),
  read(r, m = { min: 0, max: 0, num: 0, sum: 0, sumSquares: 0, bucketLimit: EMPTY_FLOAT64, bucket: EMPTY_FLOAT64 }) {
    for (const outer = r.enter(); r.more(outer); ) switch (r.tag()) {
      case (1 << 3) | I64: m.min = DOUBLE.read(r); break;
      case (2 << 3) | I64: m.max = DOUBLE.read(r); break;
      case (3 << 3) | I64: m.num = DOUBLE.read(r); break;
      case (4 << 3) | I64: m.sum = DOUBLE.read(r); break;
      case (5 << 3) | I64: m.sumSquares = DOUBLE.read(r); break;
      case (6 << 3) | LEN: case (6 << 3) | I64: m.bucketLimit = DOUBLE_LIST.read(r, m.bucketLimit); break;
      case (7 << 3) | LEN: case (7 << 3) | I64: m.bucket = DOUBLE_LIST.read(r, m.bucket); break;
      default: r.unknown(m);
    }
    return m;
  },
  write(w, m) {
    DOUBLE.write(w, 1, m.min);
    DOUBLE.write(w, 2, m.max);
    DOUBLE.write(w, 3, m.num);
    DOUBLE.write(w, 4, m.sum);
    DOUBLE.write(w, 5, m.sumSquares);
    DOUBLE_LIST.write(w, 6, m.bucketLimit);
    DOUBLE_LIST.write(w, 7, m.bucket);
    w.unknown(m.$unknown);
  },
});
