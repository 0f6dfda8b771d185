// One message that fills a file, in binary, JSON or text format.
import { MODEL_FILES } from "../../files/saved-model/open-saved-model.ts";
import { GraphDef, MetaGraphDef, type OpDef_ArgDef, OpList, SavedModel, XSpace } from "../../messages/index.ts";
import type { JsonValue } from "../../wire/types.ts";
import { type Context, type Encoding, namedCodec } from "../context.ts";
import type { Format } from "../format.ts";
import { messageContent } from "../messages/content.ts";
import { detectMessage, type FileMessage, readMessage } from "../messages/file-message.ts";
import { graphSection, type MetaGraphFacts, metaGraphSection } from "../messages/graph.ts";
import { type ProfileFacts, profileSummary } from "../messages/profile.ts";
import { isProtobuf } from "../messages/raw-fields.ts";
import { typeLabel } from "../messages/type-label.ts";
import { unknownText } from "../messages/unknown-fields.ts";
import type { Place } from "../places/place.ts";
import { sizeCell } from "../report/cells.ts";
import type { Summary } from "../report/summary.ts";
import type { Heading } from "../report/types.ts";
import { pathWord, withArticle } from "../report/wording.ts";
import { type ConstantFacts, constantsSummary, namedConstants } from "../weights/constants.ts";
import { rawSubject } from "./other.ts";

/**
 * A graph's facts stand beside the rest. A SavedModel has `graphs`, an op list `ops`, a profile `planes`, and
 * any other type `content`.
 */
export interface MessageReport
  extends Heading<"message">,
    ConstantFacts,
    ProfileFacts,
    Partial<Omit<MetaGraphFacts, "ops">> {
  /** Such as `tensorflow.GraphDef`. */
  type?: string;
  format?: Encoding;
  size?: number;
  opCount?: number;
  ops?: MetaGraphFacts["ops"] | { name: string; inputs: string[]; outputs: string[] }[];
  graphs?: MetaGraphFacts[];
  /** The message as ProtoJSON. */
  content?: JsonValue;
}

const ENCODING_NAMES = { binary: "binary", json: "JSON", text: "text format" };

function opListSummary({ op }: OpList): Summary {
  const names = (args: OpDef_ArgDef[]) => args.map(({ name }) => name);
  const rows = op.map(({ name, inputArg, outputArg }) => ({
    name,
    inputs: names(inputArg),
    outputs: names(outputArg),
  }));
  return { facts: { opCount: op.length }, tables: [{ name: "ops", rows }] };
}

function graphSummary(graph: GraphDef, { path }: Place, context: Context): Summary {
  const { facts, tables } = graphSection(graph);
  const constants = constantsSummary(graph, path, context);
  return { facts, tables: [...tables, ...constants.tables], next: constants.next };
}

function contentSummary({ codec, message }: FileMessage, place: Place, context: Context): Summary {
  if (codec === GraphDef) return graphSummary(message as GraphDef, place, context);
  if (codec === MetaGraphDef) return metaGraphSection(message as MetaGraphDef);
  if (codec === XSpace) return profileSummary(message as XSpace);
  if (codec === OpList) return opListSummary(message as OpList);
  if (codec === SavedModel) {
    const folder = MODEL_FILES.includes(place.name) && place.parent();
    return {
      graphs: (message as SavedModel).metaGraphs.map(metaGraphSection),
      notes: ["This is a SavedModel, not a GraphDef: it wraps its graphs, and keeps their variables in other files."],
      next: folder ? [`inspect ${pathWord(folder.path)}`] : [],
    };
  }
  return { content: messageContent(codec, message, context) };
}

function summarise(found: FileMessage, place: Place, size: number, context: Context): Summary {
  const { codec, encoding, unknown, skipped } = found;
  const { facts, notes = [], next = [], ...rest } = contentSummary(found, place, context);
  if (unknown?.count) notes.push(`It has ${unknownText(unknown)}, perhaps from a newer TensorFlow.`);
  if (skipped) notes.push(`Unknown names were skipped. The first is at ${skipped.message}.`);
  return {
    ...rest,
    facts: { type: codec.typeName, format: { json: encoding, text: "" }, size: sizeCell(size), ...facts },
    notes,
    next: [...next, `decode ${pathWord(place.path)}`],
  };
}

export const message: Format<MessageReport> = {
  async byContent({ place }, bytes, context) {
    if (context.isRaw && isProtobuf(bytes, context.limits)) return rawSubject(place, bytes, context);
    const codec = namedCodec(context);
    const found = codec ? readMessage(codec, bytes, context) : detectMessage(bytes, context);
    if (!found) return undefined;
    return {
      kind: "message",
      place,
      title: `${withArticle(typeLabel(found.codec))} in ${ENCODING_NAMES[found.encoding]}`,
      message: found,
      summarise: async () => summarise(found, place, bytes.length, context),
      verify: async (findings) => findings.parsed("message"),
      ...(found.codec === GraphDef && { tensors: async () => namedConstants(found.message as GraphDef, context) }),
    };
  },

  evidence: (folder) => ({
    async expected({ kind, place: { name }, foreign }) {
      // Other programs keep messages of their own types in such files, so only what is no message at all is a fault.
      if (/\.pb(txt)?$/.test(name)) return foreign === "suspect" || foreign === "binary" ? "a message" : undefined;
      if (!name.endsWith(".meta") || !(foreign || kind === "empty")) return undefined;
      const isOurs = name.includes(".ckpt") || (await folder.names()).includes(name.replace(/meta$/, "index"));
      return isOurs && foreign !== "protobuf" ? "a MetaGraphDef" : undefined;
    },
  }),
};
