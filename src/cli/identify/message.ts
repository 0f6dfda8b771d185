import { FileError } from "../../files/file-error.ts";
import { GraphDef, MetaGraphDef, SavedModel } from "../../messages/index.ts";
import { DecodeError } from "../../wire/errors.ts";
import type { Codec } from "../../wire/types.ts";
import { attempt, isDataError } from "../errors.ts";
import type { Format, Options } from "../options.ts";
import { withArticle } from "../output/format.ts";
import { formatOf, type Parsed, parseAny, parseAs } from "./text-message.ts";
import { decodeAs, FILE_TRAITS, recognise } from "./traits.ts";
import { typeLabel } from "./type-names.ts";
import type { UnknownCount } from "./unknown-fields.ts";

/** A message that fills a file. */
export interface FileMessage extends Parsed {
  format: Format;
  /** Only binary input can have any. */
  unknown?: UnknownCount;
}

/** A fault this many fields deep is in a message that did start as that type. */
const TELLING_DEPTH = 3;

/** A model nested past the limit is still a model, so the user should hear of the limit. */
function refuseDeepModel(bytes: Uint8Array, { limits }: Options): void {
  for (const codec of [SavedModel, GraphDef, MetaGraphDef] as Codec[]) {
    const fault = attempt(() => codec.decode(bytes, limits));
    if (fault instanceof DecodeError && fault.code === "TOO_DEEP" && fault.path.split(".").length > TELLING_DEPTH)
      throw fault;
  }
}

/** Reads a message of any type that its structure tells. */
export function detectMessage(bytes: Uint8Array, options: Options): FileMessage | undefined {
  const format = options.from ?? formatOf(bytes);
  if (format !== "binary") {
    const parsed = parseAny(bytes, format, options);
    return parsed && { ...parsed, format };
  }
  const decoded = recognise(FILE_TRAITS, bytes, options.limits);
  if (!decoded) refuseDeepModel(bytes, options);
  return decoded && { ...decoded, format };
}

function readAs(codec: Codec, bytes: Uint8Array, options: Options): FileMessage {
  const format = options.from ?? formatOf(bytes);
  if (format === "binary") return { ...decodeAs(codec, bytes, options.limits), format };
  const parsed = attempt(() => parseAs(codec, bytes, format, options));
  if (!isDataError(parsed)) return { ...parsed, format };
  // A short binary message of strings can be free of control characters.
  const decoded = options.from ? parsed : attempt(() => decodeAs(codec, bytes, options.limits));
  if (isDataError(decoded) || decoded.unknown.count > 0) throw parsed;
  return { ...decoded, format: "binary" };
}

/** Reads a message as the type that the user named, unless it is plainly another. */
export function readMessage(codec: Codec, bytes: Uint8Array, options: Options): FileMessage {
  const result = attempt(() => readAs(codec, bytes, options));
  if (!isDataError(result) && (!result.unknown?.count || options.ignoreUnknown)) return result;
  const other = attempt(() => detectMessage(bytes, { ...options, ignoreUnknown: false }));
  if (other && !isDataError(other) && other.codec !== codec && !other.unknown?.count) {
    const [wanted, found] = [typeLabel(codec), typeLabel(other.codec)];
    const reason = `expected ${withArticle(wanted)}, found ${withArticle(found)} (use --type ${found})`;
    throw new FileError("BAD_FORMAT", reason);
  }
  if (isDataError(result)) throw result;
  return result;
}
