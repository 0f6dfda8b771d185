import { FileError } from "../../files/file-error.ts";
import { GraphDef, MetaGraphDef, SavedModel } from "../../messages/index.ts";
import { DecodeError } from "../../wire/errors.ts";
import type { Codec } from "../../wire/types.ts";
import type { Context, Encoding } from "../context.ts";
import { attempt, isDataError } from "../faults.ts";
import { withArticle } from "../report/wording.ts";
import { encodingOf, type Parsed, parseAny, parseAs } from "./text-message.ts";
import { decodeAs, FILE_TRAITS, recogniseWithin } from "./traits.ts";
import { typeLabel } from "./type-label.ts";
import type { UnknownCount } from "./unknown-fields.ts";

/** A message that fills a file. */
export interface FileMessage extends Parsed {
  encoding: Encoding;
  /** Only binary input can have any. */
  unknown?: UnknownCount;
}

/** A fault this many fields deep is in a message that did start as that type. */
const TELLING_DEPTH = 3;

/** A model nested past the limit is still a model, so the user should hear of the limit. */
function refuseDeepModel(bytes: Uint8Array, { limits }: Context): void {
  for (const codec of [SavedModel, GraphDef, MetaGraphDef] as Codec[]) {
    const fault = attempt(() => codec.decode(bytes, limits));
    if (fault instanceof DecodeError && fault.code === "TOO_DEEP" && fault.path.split(".").length > TELLING_DEPTH)
      throw fault;
  }
}

/** Reads a message of any type that its structure tells. */
export function detectMessage(bytes: Uint8Array, context: Context): FileMessage | undefined {
  const encoding = context.from ?? encodingOf(bytes);
  if (encoding !== "binary") {
    const parsed = parseAny(bytes, encoding, context);
    return parsed && { ...parsed, encoding };
  }
  const decoded = recogniseWithin(FILE_TRAITS, bytes, context.limits);
  if (!decoded) refuseDeepModel(bytes, context);
  return decoded && { ...decoded, encoding };
}

function readAs(codec: Codec, bytes: Uint8Array, context: Context): FileMessage {
  const encoding = context.from ?? encodingOf(bytes);
  if (encoding === "binary") return { ...decodeAs(codec, bytes, context.limits), encoding };
  const parsed = attempt(() => parseAs(codec, bytes, encoding, context));
  if (!isDataError(parsed)) return { ...parsed, encoding };
  // A short binary message of strings can be free of control characters.
  const decoded = context.from ? parsed : attempt(() => decodeAs(codec, bytes, context.limits));
  if (isDataError(decoded) || decoded.unknown.count > 0) throw parsed;
  return { ...decoded, encoding: "binary" };
}

/** Reads a message as the type that the user named, unless it is plainly another. */
export function readMessage(codec: Codec, bytes: Uint8Array, context: Context): FileMessage {
  const result = attempt(() => readAs(codec, bytes, context));
  if (!isDataError(result) && (!result.unknown?.count || context.ignoreUnknown)) return result;
  const other = attempt(() => detectMessage(bytes, { ...context, ignoreUnknown: false }));
  if (other && !isDataError(other) && other.codec !== codec && !other.unknown?.count) {
    const [wanted, found] = [typeLabel(codec), typeLabel(other.codec)];
    const reason = `expected ${withArticle(wanted)}, found ${withArticle(found)} (use --type ${found})`;
    throw new FileError("BAD_FORMAT", reason);
  }
  if (isDataError(result)) throw result;
  return result;
}
