// Records of a type that has no summary of its own: the first ones are shown, and tensors are counted by shape.

import { entryFor } from "../../files/collections.ts";
import { isText } from "../../files/look-alikes.ts";
import { TensorProto } from "../../messages/index.ts";
import { toJson } from "../../reflect/json/to-json.ts";
import { dtypeOf } from "../../tensor/dtypes.ts";
import { partialShapeOf } from "../../tensor/shape.ts";
import { decodeUtf8 } from "../../wire/bytes.ts";
import type { Codec, DepthOptions, JsonValue } from "../../wire/types.ts";
import { anyOptions, type Context } from "../context.ts";
import { isProtobuf, type RawContent, rawContent } from "../messages/fields.ts";
import type { Shape } from "../report.ts";
import { shorten, sizeText } from "../wording.ts";
import type { Tally } from "./totals.ts";

export interface PreviewFacts {
  firstRecords?: { record: number; size: number; content: string }[];
  /** The first message: as ProtoJSON, or as raw fields if its type is not known. */
  content?: RawContent | JsonValue;
  tensors?: { dtype: string; shape: Shape; records: number }[];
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
export function previewTally(showsFields: boolean, options: DepthOptions): Tally {
  const firstRecords: PreviewFacts["firstRecords"] = [];
  let areMessages = showsFields;
  let content: RawContent | undefined;
  return {
    add(bytes) {
      const record = firstRecords.length;
      if (record >= PREVIEW_RECORDS) return;
      firstRecords.push({ record, size: bytes.length, content: previewOf(bytes) });
      areMessages &&= isProtobuf(bytes, options);
      // A short word can parse as a message by chance.
      if (areMessages && !isText(bytes)) content ??= rawContent(bytes);
    },
    facts: () => ({ firstRecords, content: areMessages ? content : undefined }),
  };
}

/** Each record is decoded, so that one which does not fit is counted. */
export function messageTally(codec: Codec, context: Context): Tally {
  const preview = previewTally(false, context.limits);
  let content: JsonValue | undefined;
  return {
    add(bytes) {
      preview.add(bytes);
      const message = codec.decode(bytes, context.limits);
      content ??= toJson(codec, message, anyOptions(context));
    },
    facts: () => ({ ...preview.facts(), content }),
  };
}

export function tensorTally(options: DepthOptions): Tally {
  const rows = new Map<string, NonNullable<PreviewFacts["tensors"]>[number]>();
  return {
    add(record) {
      const proto = TensorProto.decode(record, options);
      const dtype = dtypeOf(proto.dtype) ?? String(proto.dtype);
      const shape = partialShapeOf(proto.tensorShape) ?? null;
      entryFor(rows, `${dtype} ${shape}`, () => ({ dtype, shape, records: 0 })).records++;
    },
    facts: () => ({ tensors: [...rows.values()].sort((a, b) => b.records - a.records) }),
  };
}
