import type { Codec, JsonValue, Message } from "../../wire/types.ts";
import { PIECE_LENGTH, slicesOf, substringsOf } from "../pieces.ts";
import { toBase64 } from "./base64.ts";
import { stringify } from "./stringify.ts";
import { jsonTree, type ToJsonStringOptions } from "./to-json.ts";

/** JSON in which bytes have yet to become base64. */
type Tree = JsonValue | Uint8Array;

function* piecesOf(root: Tree, indent: number): Generator<string> {
  const colon = indent ? ": " : ":";
  let text = "";

  function* print(tree: Tree, margin: string): Generator<string> {
    if (tree instanceof Uint8Array || typeof tree === "string") {
      yield `${text}"`;
      if (typeof tree === "string") for (const part of substringsOf(tree)) yield stringify(part).slice(1, -1);
      else for (const part of slicesOf(tree)) yield toBase64(part);
      text = '"';
    } else if (typeof tree !== "object" || tree === null) {
      text += stringify(tree);
    } else {
      const keys = Array.isArray(tree) ? undefined : Object.keys(tree);
      const items: Tree[] = Array.isArray(tree) ? tree : Object.values(tree);
      const inner = margin + " ".repeat(indent);
      text += keys ? "{" : "[";
      for (const [index, item] of items.entries()) {
        text += (index > 0 ? "," : "") + inner + (keys ? stringify(keys[index]) + colon : "");
        const isLong = typeof item === "object" || (typeof item === "string" && item.length > PIECE_LENGTH);
        if (isLong) yield* print(item, inner);
        else text += stringify(item);
        if (text.length < PIECE_LENGTH) continue;
        yield text;
        text = "";
      }
      text += (items.length > 0 ? margin : "") + (keys ? "}" : "]");
    }
  }

  yield* print(root, indent ? "\n" : "");
  yield text;
}

/** The text of `toJsonString`, in pieces. A message that does not fit is refused before the first piece. */
export function jsonPieces<T extends Message>(
  codec: Codec<T>,
  message: T,
  options: ToJsonStringOptions = {},
): Iterable<string> {
  const keepLong = (bytes: Uint8Array): Tree => (bytes.length > PIECE_LENGTH ? bytes : toBase64(bytes));
  return piecesOf(jsonTree(codec, message, options, keepLong as (bytes: Uint8Array) => JsonValue), options.indent ?? 0);
}
