// The tree of what one file holds.

import { readUpTo } from "../../files/io/source.ts";
import { isText } from "../../files/look-alikes.ts";
import { SavedModel } from "../../messages/index.ts";
import type { Context } from "../context.ts";
import { openModelAt } from "../saved-model.ts";
import type { Subject } from "../subject.ts";
import { sizeText } from "../wording.ts";
import { imageIn } from "./images.ts";
import { bytesNode, hexNodes, messageNodes, rawMessageNodes } from "./nodes.ts";
import { blocksOf, joined, type Nodes, type TreeNode } from "./tree.ts";

/** Of a file of no known format, only so much is read. */
const SHOWN_BYTES = 0x1000000;

/** Such a file is most likely a message that was cut short, so its fields are worth more than its bytes. */
const MESSAGE_NAME = /\.(pb|binpb|meta)$/i;

function startNodes(path: string, bytes: Uint8Array, context: Context): Nodes {
  if (imageIn(bytes)) return [bytesNode("image", undefined, bytes)];
  if (isText(bytes)) return blocksOf(new TextDecoder().decode(bytes));
  return MESSAGE_NAME.test(path) ? rawMessageNodes(bytes, context) : hexNodes(bytes);
}

/** A message's fields, or the start of any other file: as an image, as text, or in hexadecimal. */
export async function contentNodes({ kind, message, raw, place }: Subject, context: Context): Promise<Nodes> {
  if (kind === "savedModel")
    return messageNodes(SavedModel, (await openModelAt(place, context)).origin.message, context);
  if (raw) return rawMessageNodes(raw, context);
  if (message) return messageNodes(message.codec, message.message, context);
  const file = await place.root.finder.open(place.path);
  if (!file) return [];
  const nodes = startNodes(place.path, await readUpTo(file, 0, SHOWN_BYTES, context.limits), context);
  const rest = file.size - SHOWN_BYTES;
  const note: TreeNode = { name: "(not shown)", form: "other", text: `${sizeText(rest)} more` };
  return rest > 0 ? joined(nodes, [note]) : nodes;
}
