// One 8-byte cell seen as each number type: storing through one view and loading through another converts
// between bits and numbers. Like every typed array, it takes the host to be little-endian.
const cell = /* @__PURE__ */ new ArrayBuffer(8);

export const cellWords: Int32Array = /* @__PURE__ */ new Int32Array(cell);
export const cellFloat: Float32Array = /* @__PURE__ */ new Float32Array(cell);
export const cellDouble: Float64Array = /* @__PURE__ */ new Float64Array(cell);
export const cellInt64: BigInt64Array = /* @__PURE__ */ new BigInt64Array(cell);
export const cellUint64: BigUint64Array = /* @__PURE__ */ new BigUint64Array(cell);
