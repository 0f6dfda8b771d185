import type { Refusal } from "../../graph/nodes.ts";
import { groupBy } from "../collections.ts";
import { FileError } from "../file-error.ts";

const SHOWN_NODES = 5;

/** Throws one error that names each op that cannot be converted, with its nodes. */
export function refuseNodes(expected: string, refusals: readonly Refusal[]): void {
  if (refusals.length === 0) return;
  const kinds = groupBy(refusals, ({ node, reason }) => (reason ? `${node.op} ${reason}` : node.op));
  const found = Array.from(kinds, ([kind, alike]) => {
    const names = [...new Set(alike.map(({ node }) => node.name))];
    const more = names.length > SHOWN_NODES ? ` and ${names.length - SHOWN_NODES} more` : "";
    // The end of a long name tells more than its start.
    const shown = names
      .slice(0, SHOWN_NODES)
      .map((name) => JSON.stringify(name.length > 200 ? `...${name.slice(-200)}` : name));
    return `${kind} (${names.length > 1 ? "nodes" : "node"} ${shown.join(", ")}${more})`;
  });
  throw new FileError("UNSUPPORTED", `expected ${expected}, found ${found.join("; ")}`);
}
