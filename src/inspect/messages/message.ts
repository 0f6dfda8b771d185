// One message that fills a file, in binary, JSON or text format.

import { withoutOption } from "../../files/file-error.ts";
import { constantTensors } from "../../files/tensors.ts";
import { GraphDef, MetaGraphDef, type OpDef_ArgDef, OpList, SavedModel, XSpace } from "../../messages/index.ts";
import { toJson } from "../../reflect/json/to-json.ts";
import type { JsonValue } from "../../wire/types.ts";
import { anyOptions, type Context, type Encoding, namedCodec } from "../context.ts";
import type { Place } from "../place.ts";
import type { Heading } from "../report.ts";
import { headingOf, type Subject, withFacts } from "../subject.ts";
import { constantWeights, type TensorFacts, tensorFacts } from "../weights.ts";
import { withArticle } from "../wording.ts";
import { detectMessage, type FileMessage, readMessage } from "./detect.ts";
import { unknownText } from "./fields.ts";
import { graphFacts, type MetaGraphFacts, metaGraphFacts } from "./graph.ts";
import { type ProfileFacts, profileFacts } from "./profile.ts";
import { isOf, typeLabel } from "./types.ts";

/**
 * A graph's facts stand beside the rest. A SavedModel has `graphs`, an op list `ops`, a profile `planes`, and
 * any other type `content`.
 */
export interface MessageReport extends Heading<"message">, ProfileFacts, Partial<Omit<MetaGraphFacts, "ops">> {
  /** Such as `tensorflow.GraphDef`. */
  type?: string;
  format?: Encoding;
  size?: number;
  opCount?: number;
  ops?: MetaGraphFacts["ops"] | { name: string; inputs: string[]; outputs: string[] }[];
  graphs?: MetaGraphFacts[];
  /** Of a bare graph. The largest come first, since most of the small ones are shapes and axes. */
  constants?: TensorFacts[];
  /** The message as ProtoJSON. */
  content?: JsonValue;
}

const ENCODING_NAMES = { binary: "binary", json: "JSON", text: "text format" };

type Facts = Omit<MessageReport, "path" | "kind" | "title">;

function opListFacts({ op }: OpList): Facts {
  const names = (args: OpDef_ArgDef[]): string[] => args.map(({ name }) => name);
  return {
    opCount: op.length,
    ops: op.map(({ name, inputArg, outputArg }) => ({ name, inputs: names(inputArg), outputs: names(outputArg) })),
  };
}

function contentFacts(found: FileMessage, context: Context): Facts {
  if (isOf(GraphDef, found)) {
    const constants = tensorFacts(constantTensors(found.message, context.limits)).sort((a, b) => b.values - a.values);
    return { ...graphFacts(found.message), constants };
  }
  if (isOf(MetaGraphDef, found)) return metaGraphFacts(found.message);
  if (isOf(XSpace, found)) return profileFacts(found.message);
  if (isOf(OpList, found)) return opListFacts(found.message);
  if (!isOf(SavedModel, found)) return { content: toJson(found.codec, found.message, anyOptions(context)) };
  return {
    graphs: found.message.metaGraphs.map(metaGraphFacts),
    notes: ["This is a SavedModel, not a GraphDef: it wraps its graphs, and keeps their variables in other files."],
  };
}

function summarise(found: FileMessage, size: number, context: Context): Facts {
  const { codec, encoding, unknown, skipped } = found;
  const { notes = [], ...facts } = contentFacts(found, context);
  if (unknown?.count) notes.push(`It has ${unknownText(unknown)}, perhaps from a newer TensorFlow.`);
  if (skipped) notes.push(`Unknown names were skipped. The first is at ${withoutOption(skipped)}.`);
  return { type: codec.typeName, format: encoding, size, ...facts, notes };
}

/** The file as a message of the type that the user named, or of one that its structure tells. */
export function messageFile(place: Place, bytes: Uint8Array, context: Context): Subject | undefined {
  const codec = namedCodec(context);
  const found = codec ? readMessage(codec, bytes, context) : detectMessage(bytes, context);
  if (!found) return undefined;
  const heading = headingOf(
    place,
    "message",
    `${withArticle(typeLabel(found.codec))} in ${ENCODING_NAMES[found.encoding]}`,
  );
  return {
    ...heading,
    place,
    message: found,
    summarise: () => withFacts(heading, place, async () => summarise(found, bytes.length, context)),
    verify: async (findings) => findings.parsed("message"),
    ...(isOf(GraphDef, found) && { weights: async () => constantWeights(found.message, context) }),
  };
}
