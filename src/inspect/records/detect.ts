import { dataViewOf } from "../../files/checksums.ts";
import { decompress, HEAD_BYTES } from "../../files/compression/compression.ts";
import { ByteQueue } from "../../files/io/byte-queue.ts";
import { HEADER_BYTES, isRecordHeader } from "../../files/records/framing.ts";
import { detectRecordCompression, scanRecords } from "../../files/records/scan.ts";
import { Example, SequenceExample } from "../../messages/index.ts";
import type { Compression } from "../../options/compression.ts";
import type { Codec } from "../../wire/types.ts";
import { type Context, namedCodec } from "../context.ts";
import { faultOf } from "../faults.ts";
import { RECORD_TRAITS, recogniseWithin } from "../messages/traits.ts";
import type { Input } from "../places/input.ts";

const SAMPLE_RECORDS = 50;
/** How far to look for a sound record behind a damaged start. */
const SEARCH_BYTES = 0x100000;

/** The compression of a TFRecord file, or undefined if the input does not start as one. */
export async function recordCompression(input: Input, { limits }: Context): Promise<Compression | undefined> {
  const stored = new ByteQueue(input.peek());
  await stored.fill(HEAD_BYTES);
  const compression = detectRecordCompression(stored.bytes);
  const plain = new ByteQueue(decompress(stored, compression, limits));
  try {
    if (await plain.fill(HEADER_BYTES)) return isRecordHeader(dataViewOf(plain.bytes), 0) ? compression : undefined;
    // Gzip's magic number is proof enough, so a stream that fails this early is a damaged file of records.
    if (plain.failure) return compression === "GZIP" ? compression : undefined;
    return compression && plain.available === 0 ? compression : undefined;
  } finally {
    await plain.close();
    await stored.close();
  }
}

/** Whether a record's header, which carries a checksum, lies anywhere near the start. */
export function holdsRecordHeader(bytes: Uint8Array): boolean {
  const view = dataViewOf(bytes);
  return bytes.subarray(0, SEARCH_BYTES).some((_, at) => bytes[at + 7] === 0 && isRecordHeader(view, at));
}

/** The first records that have any content. It takes what one read brings, so a live pipe does not hold it up. */
async function sampleRecords(input: Input, { limits }: Context): Promise<Uint8Array[]> {
  for await (const { index, records } of scanRecords(input.peek(), { ...limits, onDamage: faultOf })) {
    const sample = records.filter(({ length }) => length > 0).slice(0, SAMPLE_RECORDS);
    if (sample.length > 0 || index > SAMPLE_RECORDS) return sample.map((record) => record.slice());
  }
  return [];
}

/** The type of most of the first records, or the one that --type names. Undefined stands for raw bytes. */
export async function recordType(input: Input, context: Context): Promise<Codec | undefined> {
  if (context.type !== undefined) return namedCodec(context);
  const found = (await sampleRecords(input, context)).map(
    (bytes) => recogniseWithin(RECORD_TRAITS, bytes, context.limits)?.codec,
  );
  // A SequenceExample with no lists has the same bytes as an Example.
  const votes = found.includes(SequenceExample)
    ? found.map((codec) => (codec === Example ? SequenceExample : codec))
    : found;
  return votes.find((codec) => 2 * votes.filter((vote) => vote === codec).length > votes.length);
}
