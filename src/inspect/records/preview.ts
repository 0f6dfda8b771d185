import type { Codec, DepthOptions, JsonValue, Message } from "../../wire/types.ts";
import { decodeUtf8 } from "../../wire/utf8.ts";
import type { Context } from "../context.ts";
import { messageContent } from "../messages/content.ts";
import { isProtobuf, type RawContent, rawContent } from "../messages/raw-fields.ts";
import { encodingOf } from "../messages/text-message.ts";
import { type Row, sizeCell } from "../report/cells.ts";
import { pathWord, shorten, sizeText } from "../report/wording.ts";
import type { Tally } from "./tally.ts";

export interface PreviewFacts {
  firstRecords?: { record: number; size: number; content: string }[];
  /** The first message: as ProtoJSON, or as raw fields if its type is not known. */
  content?: RawContent | JsonValue;
}

const PREVIEW_CHARS = 32;
const PREVIEW_RECORDS = 5;

/** A glimpse of a byte string: some of its text, or for binary data its size. */
export function previewOf(bytes: Uint8Array): string {
  const text = decodeUtf8(bytes);
  const isBinary = text === undefined || /[^\P{Cc}\s]/u.test(text);
  return isBinary ? `<${sizeText(bytes.length)} of binary>` : JSON.stringify(shorten(text, PREVIEW_CHARS));
}

/** Shows the first records. With `showsFields`, also one's raw fields, if they all are messages. */
export function previewTally(path: string, showsFields: boolean, options: DepthOptions): Tally {
  const rows: Row[] = [];
  let areMessages = showsFields;
  let sample: { record: number; bytes: Uint8Array } | undefined;
  return {
    add(bytes) {
      const record = rows.length;
      if (record >= PREVIEW_RECORDS) return;
      rows.push({ record, size: sizeCell(bytes.length), content: previewOf(bytes) });
      areMessages &&= isProtobuf(bytes, options);
      // A short word can parse as a message by chance.
      if (areMessages && encodingOf(bytes) === "binary") sample ??= { record, bytes: bytes.slice() };
    },
    summary() {
      const tables = [{ name: "firstRecords", rows }];
      if (!areMessages || !sample) return { tables };
      const content = { heading: `Fields of record ${sample.record}`, ...rawContent(sample.bytes, options) };
      return { tables, content, next: [`decode --raw ${pathWord(path)}`] };
    },
  };
}

/** For records of a type that has no tally of its own. Each is decoded, so that one which does not fit is counted. */
export function messageTally(codec: Codec, path: string, context: Context): Tally {
  const preview = previewTally(path, false, context.limits);
  let first: Message | undefined;
  return {
    add(bytes) {
      preview.add(bytes);
      const message = codec.decode(first ? bytes : bytes.slice(), context.limits);
      first ??= message;
    },
    summary() {
      const content = first && { heading: "First message", ...messageContent(codec, first, context) };
      return { ...preview.summary(), content };
    },
  };
}
