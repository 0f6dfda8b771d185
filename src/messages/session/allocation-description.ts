import { defineMessage } from "../../wire/define.ts";
import { BOOL, type Codec, INT64, LEN, type Message, STRING, UINT64, VARINT } from "../../wire/index.ts";

/** The block of memory that holds a tensor. */
export interface AllocationDescription extends Message {
  requestedBytes: bigint;
  /** What the allocator really set aside, where it can tell. */
  allocatedBytes: bigint;
  allocatorName: string;
  /** Tells the block from the allocator's others, where it can. */
  allocationId: bigint;
  /** No other tensor shares the block. */
  hasSingleReference: boolean;
  /** Its address. */
  ptr: bigint;
}

export const AllocationDescription: Codec<AllocationDescription> = /* @__PURE__ */ defineMessage<AllocationDescription>({
  typeName: "tensorflow.AllocationDescription",
  fields: () => ({
    requestedBytes: [1, "int64"],
    allocatedBytes: [2, "int64"],
    allocatorName: [3, "string"],
    allocationId: [4, "int64"],
    hasSingleReference: [5, "bool"],
    ptr: [6, "uint64"],
  }),
  read(r, m = { requestedBytes: 0n, allocatedBytes: 0n, allocatorName: "", allocationId: 0n, hasSingleReference: false, ptr: 0n }) {
    for (const outer = r.enter(); r.more(outer); ) switch (r.tag()) {
      case (1 << 3) | VARINT: m.requestedBytes = INT64.read(r); break;
      case (2 << 3) | VARINT: m.allocatedBytes = INT64.read(r); break;
      case (3 << 3) | LEN: m.allocatorName = STRING.read(r); break;
      case (4 << 3) | VARINT: m.allocationId = INT64.read(r); break;
      case (5 << 3) | VARINT: m.hasSingleReference = BOOL.read(r); break;
      case (6 << 3) | VARINT: m.ptr = UINT64.read(r); break;
      default: r.unknown(m);
    }
    return m;
  },
  write(w, m) {
    INT64.write(w, 1, m.requestedBytes);
    INT64.write(w, 2, m.allocatedBytes);
    STRING.write(w, 3, m.allocatorName);
    INT64.write(w, 4, m.allocationId);
    BOOL.write(w, 5, m.hasSingleReference);
    UINT64.write(w, 6, m.ptr);
    w.unknown(m.$unknown);
  },
});
