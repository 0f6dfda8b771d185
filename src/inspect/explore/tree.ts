// Values as a tree whose branches are made only when they are opened, so that its size does not matter.

import { printable } from "../../reflect/printable.ts";
import { countText, shorten } from "../wording.ts";
import { copyAsStored, type Image } from "./images.ts";

/** An array, or something that makes each node on demand. */
export interface Nodes {
  readonly length: number;
  at(index: number): TreeNode | undefined;
}

/** A named value. */
export interface TreeNode {
  name: string;
  /** Such as `int64` or `NodeDef`. */
  type?: string | undefined;
  /** A `block` is a part of a long text, with its line breaks. A `list` and `fields` are summed up by their children. */
  form: "number" | "string" | "block" | "other" | "list" | "fields";
  text?: string;
  image?: Image | undefined;
  children?: (() => Nodes) | undefined;
  /** It is another form of what its siblings hold. It comes after them, and is no part of their summary. */
  isExtra?: boolean | undefined;
}

/** A node as plain data. */
export interface TreeRow extends Omit<TreeNode, "children"> {
  text: string;
  hasChildren: boolean;
}

/** Some of the children of a node. */
export interface Branch {
  rows: TreeRow[];
  total: number;
}

const LINE_CHARS = 120;
const BLOCK_CHARS = 4000;
const BRANCH_ROWS = 100;

/** Nodes that are made when they are asked for. */
export function lazyNodes(length: number, at: (index: number) => TreeNode): Nodes {
  return { length, at };
}

/** Two lists of nodes as one. */
export function joined(first: Nodes, second: Nodes): Nodes {
  const at = (index: number) => (index < first.length ? first.at(index) : second.at(index - first.length));
  return { length: first.length + second.length, at };
}

/** A list, whose items are named by their positions. */
export function listNode(
  name: string,
  type: string | undefined,
  length: number,
  item: (name: string, index: number) => TreeNode,
): TreeNode {
  const children = (): Nodes => lazyNodes(length, (index) => item(String(index), index));
  return { name, type, form: "list", children: length > 0 ? children : undefined };
}

/** The type of a list, such as `int64 × 3`. */
export function listType(type: string, length: number): string {
  return `${type} × ${countText(length)}`;
}

/** A text of several lines, or of a long one, opens to show all of it. */
export function stringNode(name: string, type: string | undefined, text: string): TreeNode {
  const children = text.length > LINE_CHARS || text.includes("\n") ? () => blocksOf(text) : undefined;
  const start = text.length > LINE_CHARS ? `${text.slice(0, LINE_CHARS).toWellFormed()}…` : text;
  return { name, type, form: "string", text: printable(start.replaceAll("\n", "\\n")), children };
}

/** Like `printable`, but it leaves line breaks and tabs. */
export function printableLines(text: string): string {
  return text.replace(/[^\t\r\n]+/g, printable);
}

/** A text in parts that each end with a line where they can, and never inside a character. */
export function blocksOf(text: string): Nodes {
  const starts = [0];
  for (let start = 0; start + BLOCK_CHARS < text.length; starts.push(start)) {
    const part = text.slice(start, start + BLOCK_CHARS);
    start += part.lastIndexOf("\n") + 1 || BLOCK_CHARS - Number(/[\ud800-\udbff]$/.test(part));
  }
  return lazyNodes(starts.length, (at) => ({
    name: "",
    form: "block",
    text: printableLines(text.slice(starts[at], starts[at + 1])),
  }));
}

/** A node in about this many characters. Only the children that fit are made. */
export function summaryOf({ form, text = "", children }: TreeNode, room = LINE_CHARS): string {
  if (form !== "list" && form !== "fields") return form === "string" ? `"${shorten(text, Math.max(room, 24))}"` : text;
  const nodes = room > 0 ? (children?.() ?? []) : [];
  const parts = room > 0 || !children ? [] : ["…"];
  for (let at = 0, left = room - 2; at < nodes.length; at++) {
    if (left <= 0) {
      parts.push("…");
      break;
    }
    const child = nodes.at(at) as TreeNode;
    if (child.isExtra) break;
    const label = form === "fields" ? `${printable(shorten(child.name, LINE_CHARS))}: ` : "";
    parts.push(label + summaryOf(child, left - label.length));
    left -= parts[at].length + 2;
  }
  return form === "list" ? `[${parts.join(", ")}]` : `{${parts.join(", ")}}`;
}

/** A node as plain data that shares no memory with the file. */
function rowOf(node: TreeNode): TreeRow {
  const { name, type, form, image, children, isExtra } = node;
  return {
    name: printable(name),
    type,
    form,
    text: node.text ?? summaryOf(node),
    image: image && copyAsStored(image),
    isExtra,
    hasChildren: children !== undefined,
  };
}

/** The rows of up to `count` nodes, from `start` on. */
export function rowsOf(nodes: Nodes, start: number, count: number): TreeRow[] {
  const length = Math.min(count, nodes.length - start);
  return Array.from({ length }, (_, at) => rowOf(nodes.at(start + at) as TreeNode));
}

/** A hundred children, from `start` on, of the node that these positions lead to. */
export function branchOf(top: Nodes, path: readonly number[], start: number): Branch {
  const nodes = path.reduce((above, at) => above.at(at)?.children?.() ?? [], top);
  return { rows: rowsOf(nodes, start, BRANCH_ROWS), total: nodes.length };
}
