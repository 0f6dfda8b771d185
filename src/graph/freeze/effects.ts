// Drops what a graph does beside computing its outputs: assertions, printing, and writes to variables.

import { attrsOf, getType, typeAttr } from "../attrs.ts";
import {
  type Body,
  baseType,
  bodiesOf,
  type Edge,
  isDataflowControl,
  type Node,
  newNode,
  nodesOf,
  sourcesOf,
} from "../nodes.ts";

function dataSources({ inputs }: Node): Node[] {
  return inputs.map(({ node }) => node);
}

/** A node that runs if and when this output is there. Of a `Switch`, only one of the two is. */
function signalOf(edge: Edge): Node {
  const { node } = edge;
  if (node.op !== "Switch") return node;
  return newNode(`${node.name}/taken`, "Identity", [edge], attrsOf({ T: typeAttr(baseType(getType(node, "T"))) }));
}

/** In TensorFlow 1, controls also tie a node to a branch or to an iteration. Those ties stay, and no more. */
function keepOnlyTies(body: Body): void {
  const nodes = nodesOf(body);
  const isTied = new Set<Node>();
  for (const node of nodes) {
    if (isDataflowControl(node) || sourcesOf(node).some((source) => isTied.has(source))) isTied.add(node);
    node.controls = node.controls.filter((control) => isTied.has(control));
  }
  const targets = nodesOf(body).filter(isDataflowControl);
  const needed = new Set(nodesOf({ ...body, targets }, dataSources));
  for (const node of nodes) {
    if (needed.has(node)) continue;
    const controls = [...node.inputs.filter((edge) => isTied.has(edge.node)).map(signalOf), ...node.controls];
    Object.assign(node, { op: "NoOp", inputs: [], controls, attr: new Map(), functions: undefined });
  }
}

/** These check or print their first input, and give it back. */
const PASS_ON = ["CheckNumerics", "CheckNumericsV2", "Print"];

/** Leaves each body with the nodes whose values its results need. */
export function dropSideEffects(main: Body): void {
  for (const body of bodiesOf(main)) {
    body.targets = [];
    for (const node of nodesOf(body)) {
      if (!PASS_ON.includes(node.op)) continue;
      const attr = attrsOf({ T: typeAttr(baseType(getType(node, "T"))) });
      Object.assign(node, { op: "Identity", inputs: node.inputs.slice(0, 1), attr });
    }
    const needed = nodesOf(body, dataSources);
    if (needed.some(isDataflowControl)) keepOnlyTies(body);
    else for (const node of needed) node.controls = [];
  }
}
