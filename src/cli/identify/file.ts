import { isTable } from "../../files/checkpoint/table.ts";
import { isGzip } from "../../files/compression/gzip.ts";
import { getUint64 } from "../../files/io/little-endian.ts";
import { type RandomAccessFile, readAll, readRange, readUpTo } from "../../files/io/source.ts";
import { lookAlike } from "../../files/look-alikes.ts";
import { REGION_PREFIX } from "../../files/memmapped/names.ts";
import { MAX_MESSAGE_BYTES } from "../../wire/constants.ts";
import { Empty } from "../../wkt/index.ts";
import { attempt, isDataError } from "../errors.ts";
import type { Options } from "../options.ts";
import { checkpointAt, DATA_SHARD, loneTable, TABLE_ENDING } from "./checkpoint.ts";
import type { Input } from "./input.ts";
import { detectMessage, readMessage } from "./message.ts";
import { holdsRecordHeader, recordCompression, recordType } from "./records.ts";
import type { Subject } from "./subject.ts";
import { formatOf } from "./text-message.ts";
import { namedType } from "./type-names.ts";

const UNKNOWN = "binary data that is cut short, damaged or of no TensorFlow format";

/** Its last eight bytes point at a list of region names. */
async function isMemmapped(file: RandomAccessFile): Promise<boolean> {
  const start = file.size > 8 ? getUint64(await readRange(file, file.size - 8, 8), 0) : file.size;
  return start < file.size && new TextDecoder().decode(await readUpTo(file, start, 64)).includes(REGION_PREFIX);
}

/** Things that come in place of the file that the user wanted. */
function impostor(head: Uint8Array): string | undefined {
  const isUtf16 = (head[0] === 0xff && head[1] === 0xfe) || (head[0] === 0xfe && head[1] === 0xff);
  return isUtf16 ? "UTF-16 text (save it as UTF-8)" : lookAlike(head);
}

/** The formats that frame their content, and so need not be read whole. */
async function identifyFramed(path: string, input: Input, options: Options): Promise<Subject | undefined> {
  const compression = await recordCompression(input, options);
  if (compression !== undefined)
    return { kind: "records", path, input, compression, codec: await recordType(input, options) };
  const file = await input.file();
  if (file.size === 0) return { kind: "empty", path };
  const description = impostor(await readUpTo(file, 0, 32));
  if (description) return { kind: "other", path, description, size: file.size, isImpostor: true };
  if (await isTable(file, {})) {
    return (TABLE_ENDING.test(path) && (await checkpointAt(path, false))) || loneTable(path, file);
  }
  return (await isMemmapped(file)) ? { kind: "memmapped", path, file } : undefined;
}

/** A message that was pasted from elsewhere may have brought a line that no parser takes. */
function describeText(bytes: Uint8Array): string {
  const start = new TextDecoder().decode(bytes.subarray(0, 64)).trimStart();
  if (start.startsWith("```")) return "text that starts with a Markdown fence, which no message may";
  if (/^\/[/*]/.test(start)) return "text that starts with a // or /* comment, which no message may";
  return "text that is no TensorFlow message";
}

function identifyOther(path: string, bytes: Uint8Array): Subject {
  const other = { kind: "other", path, size: bytes.length } as const;
  if (isGzip(bytes)) return { ...other, description: "gzip data that holds no records (pipe it through gunzip)" };
  if (formatOf(bytes) !== "binary") return { ...other, description: describeText(bytes) };
  if (isDataError(attempt(() => Empty.decode(bytes)))) return { ...other, description: UNKNOWN };
  return { ...other, description: "a protobuf message whose structure does not tell its type", rawMessage: bytes };
}

export async function identifyFile(path: string, input: Input, options: Options): Promise<Subject> {
  // A data shard is bare tensor bytes, which could look like anything. Only the index beside it tells.
  const owner = DATA_SHARD.test(path) ? await checkpointAt(path, false) : undefined;
  const framed = owner ?? (options.from ? undefined : await identifyFramed(path, input, options));
  if (framed) return framed;
  const file = await input.file();
  const { size } = file;
  if (DATA_SHARD.test(path))
    return { kind: "other", path, size, description: "a checkpoint's data without its .index file" };
  if (size > MAX_MESSAGE_BYTES)
    return { kind: "other", path, size, description: `${UNKNOWN} (a message ends at 2 GiB)` };

  const bytes = await readAll(file);
  const codec = namedType(options);
  const message = codec ? readMessage(codec, bytes, options) : detectMessage(bytes, options);
  if (message) return { kind: "message", path, size, ...message };
  // What is left may be one of ours with damage just where its mark should be.
  if (holdsRecordHeader(bytes))
    return { kind: "records", path, input, compression: "", codec: await recordType(input, options) };
  const isBinaryIndex = path.endsWith(".index") && formatOf(bytes) === "binary";
  return (isBinaryIndex && (await checkpointAt(path, false))) || identifyOther(path, bytes);
}
