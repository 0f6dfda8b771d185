// Values in the form that the fixtures' expected.json uses, which fixtures/README.md describes.
import { createHash } from "node:crypto";
import { toFloat32 } from "../../src/index.ts";

export const base64 = (bytes) => Buffer.from(bytes).toString("base64");
export const sha256 = (bytes) => createHash("sha256").update(bytes).digest("hex");
export const blobJson = (bytes) =>
  bytes.length > 256 ? { length: bytes.length, sha256: sha256(bytes) } : base64(bytes);

function numberJson(value) {
  if (Object.is(value, -0)) return "-0";
  return typeof value === "bigint" || !Number.isFinite(value) ? String(value) : value;
}

function valuesJson(tensor) {
  const { dtype, data } = tensor;
  if (dtype === "string") return data.map(base64);
  if (dtype === "bool") return Array.from(data, Boolean);
  const numbers = Array.from(/float(4|8|16)/.test(dtype) ? toFloat32(tensor) : data, numberJson);
  if (!dtype.startsWith("complex")) return numbers;
  return Array.from({ length: numbers.length / 2 }, (_, index) => numbers.slice(2 * index, 2 * index + 2));
}

export const tensorJson = (tensor) => ({ dtype: tensor.dtype, shape: tensor.shape, values: valuesJson(tensor) });
