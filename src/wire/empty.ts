// The empty typed arrays that all messages share. Making one for each absent field would halve the speed of small tensors.
import type { NumberList } from "./types.ts";

/**
 * An empty array cannot change, but transferring its buffer would detach it for everyone.
 * So the two ways to the buffer each hand out a new one.
 */
function shared<List extends NumberList | Uint8Array>(List: new (length: number) => List): List {
  return Object.defineProperties(new List(0), {
    buffer: { get: () => new ArrayBuffer(0) },
    subarray: { value: () => new List(0) },
  });
}

/** What an absent `bytes` field holds. */
export const EMPTY_BYTES: Uint8Array = /* @__PURE__ */ shared(Uint8Array);
/** An empty list of `float`. */
export const EMPTY_FLOAT32: Float32Array = /* @__PURE__ */ shared(Float32Array);
/** An empty list of `double`. */
export const EMPTY_FLOAT64: Float64Array = /* @__PURE__ */ shared(Float64Array);
/** An empty list of `int32`, `sint32` or `sfixed32`. */
export const EMPTY_INT32: Int32Array = /* @__PURE__ */ shared(Int32Array);
/** An empty list of `uint32` or `fixed32`. */
export const EMPTY_UINT32: Uint32Array = /* @__PURE__ */ shared(Uint32Array);
/** An empty list of `int64`, `sint64` or `sfixed64`. */
export const EMPTY_INT64: BigInt64Array = /* @__PURE__ */ shared(BigInt64Array);
/** An empty list of `uint64` or `fixed64`. */
export const EMPTY_UINT64: BigUint64Array = /* @__PURE__ */ shared(BigUint64Array);

/**
 * The `$unknown` of a message of which `select` read only a part, so that it cannot be encoded as a whole one.
 * It is no object, and so stays itself through `structuredClone`.
 */
export const LEFT_OUT = null as unknown as Uint8Array;
