// TFRecord framing put together by hand, so that tests do not lean on the code that they judge.
import { join } from "./bytes.ts";

const TABLE = Int32Array.from({ length: 256 }, (_, byte) => {
  let crc = byte;
  for (let bit = 0; bit < 8; bit++) crc = crc & 1 ? (crc >>> 1) ^ 0x82f63b78 : crc >>> 1;
  return crc;
});

function checksum(bytes) {
  const crc = ~bytes.reduce((sum, byte) => (sum >>> 8) ^ TABLE[(sum ^ byte) & 255], -1);
  return new Uint8Array(Uint32Array.of(((crc >>> 15) | (crc << 17)) + 0xa282ead8).buffer);
}

export const uint64 = (value) => new Uint8Array(BigUint64Array.of(BigInt(value)).buffer);
export const recordHeader = (length) => join(uint64(length), checksum(uint64(length)));
export const frame = (record) => join(recordHeader(record.length), record, checksum(record));
export const frames = (records) => new Uint8Array(Buffer.concat(records.map(frame)));

/** Sets the checksums of whatever records the lengths lead to, so that a mutation gets past them. */
export function repairFrames(bytes) {
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  for (let at = 0; at + 12 <= bytes.length; ) {
    const end = at + 12 + Number(view.getBigUint64(at, true));
    bytes.set(checksum(bytes.subarray(at, at + 8)), at + 8);
    if (end + 4 <= bytes.length) bytes.set(checksum(bytes.subarray(at + 12, end)), end);
    at = end + 4;
  }
  return bytes;
}
