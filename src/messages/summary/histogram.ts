import { type Codec, defineMessage, EMPTY_FLOAT64, I64, LEN, type Message } from "../../wire/index.ts";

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
  fields: () => [
    [1, "min", "double"],
    [2, "max", "double"],
    [3, "num", "double"],
    [4, "sum", "double"],
    [5, "sumSquares", "double"],
    [6, "bucketLimit", "double", { repeated: true }],
    [7, "bucket", "double", { repeated: true }],
  ],
  read(r, m = { min: 0, max: 0, num: 0, sum: 0, sumSquares: 0, bucketLimit: EMPTY_FLOAT64, bucket: EMPTY_FLOAT64 }) {
    for (const outer = r.enter(); r.more(outer); ) switch (r.tag()) {
      case (1 << 3) | I64: m.min = r.double(); break;
      case (2 << 3) | I64: m.max = r.double(); break;
      case (3 << 3) | I64: m.num = r.double(); break;
      case (4 << 3) | I64: m.sum = r.double(); break;
      case (5 << 3) | I64: m.sumSquares = r.double(); break;
      case (6 << 3) | LEN: case (6 << 3) | I64: m.bucketLimit = r.packed("double", m.bucketLimit); break;
      case (7 << 3) | LEN: case (7 << 3) | I64: m.bucket = r.packed("double", m.bucket); break;
      default: r.unknown(m);
    }
    return m;
  },
  write(w, m) {
    w.double(1, m.min);
    w.double(2, m.max);
    w.double(3, m.num);
    w.double(4, m.sum);
    w.double(5, m.sumSquares);
    w.packed(6, "double", m.bucketLimit);
    w.packed(7, "double", m.bucket);
    w.unknown(m.$unknown);
  },
});
