// Conditions and loops, in the forms that the executor of TensorFlow.js runs rightly.

import { DataType } from "../../messages/tensor/types.ts";
import { getFlag, getText, getType, placeholderAttrs, statedShape } from "../attrs.ts";
import {
  type Body,
  baseType,
  type Edge,
  functionsOf,
  isBackEdge,
  type Node,
  newNode,
  nodesOf,
  outputOf,
  postOrder,
  sourcesOf,
} from "../nodes.ts";
import { float, op, type Rewrites } from "./build.ts";

function argFor(edge: Edge, type?: DataType): Node {
  return newNode("arg", "Placeholder", [], placeholderAttrs(baseType(type), statedShape(edge)));
}

/** A loop of TensorFlow 1. Each value enters, merges with that of the last iteration, and is switched on or out. */
interface Frame {
  merges: Node[];
  switches: Node[];
  /** The values that are the same in each iteration. */
  constants: Node[];
  loop?: Node;
}

function findFrames(body: Body): Map<Node, Frame> {
  const byName = new Map<string, Frame>();
  const frames = new Map<Node, Frame>();
  for (const node of nodesOf(body)) {
    const source = frames.get(node.inputs[0]?.node);
    if (node.op === "Enter") {
      const name = getText(node, "frame_name");
      const frame = byName.get(name) ?? { merges: [], switches: [], constants: [] };
      byName.set(name, frame);
      frames.set(node, frame);
      if (getFlag(node, "is_constant")) frame.constants.push(node);
    } else if (source && node.op === "Merge" && node.inputs.length === 2 && isBackEdge(node.inputs[1].node)) {
      frames.set(node, source);
      source.merges.push(node);
    } else if (source && node.op === "Switch" && node.inputs[1]?.node.op === "LoopCond") {
      frames.set(node, source);
      source.switches.push(node);
    }
  }
  return frames;
}

/** Copies the nodes between a frame's values and some results into a function. */
function functionOf(name: string, { merges, switches, constants }: Frame, resultsOf: (values: Node[]) => Edge[]): Body {
  const values = [...merges, ...constants];
  const args = values.map((node) => argFor(node.op === "Enter" ? node.inputs[0] : outputOf(node), getType(node, "T")));
  const copies = new Map(values.map((node, at) => [node, args[at]]));
  for (const node of switches) copies.set(node, copies.get(node.inputs[0].node) as Node);
  const results = resultsOf(values);
  const roots = results.map(({ node }) => node);
  const inner = postOrder(
    roots,
    (node) => (copies.has(node) ? [] : sourcesOf(node)),
    () => {},
  );
  const added = inner.filter((node) => !copies.has(node));
  for (const node of added) copies.set(node, { ...node, attr: new Map(node.attr) });

  const copyOf = (node: Node): Node => copies.get(node) as Node;
  const relink = ({ node, index }: Edge): Edge => outputOf(copyOf(node), copyOf(node).op === node.op ? index : 0);
  for (const node of added)
    Object.assign(copyOf(node), { inputs: node.inputs.map(relink), controls: node.controls.map(copyOf) });
  return { name, args, results: results.map(relink), resultTypes: [], targets: [] };
}

function loopOf(frame: Frame): Node | undefined {
  const { merges, switches, constants } = frame;
  const [condition, ...others] = new Set(switches.map(({ inputs }) => inputs[1].node));
  if (others.length > 0) return undefined;
  const cond = functionOf("cond", frame, () => condition.inputs);
  const body = functionOf("body", frame, (values) =>
    values.map((node) => (node.op === "Enter" ? outputOf(node) : node.inputs[1].node.inputs[0])),
  );
  // The two copies would share such a node's functions.
  if (nodesOf(cond).some(({ functions }) => functions)) return undefined;
  const enters = [...merges.map(({ inputs }) => inputs[0].node), ...constants];
  return {
    ...newNode(
      "while",
      "While",
      enters.flatMap(({ inputs }) => inputs),
    ),
    controls: enters.flatMap(({ controls }) => controls),
    functions: new Map([
      ["cond", [cond]],
      ["body", [body]],
    ]),
  };
}

/**
 * Turns the loops of TensorFlow 1 into `While` nodes. TensorFlow.js has their ops, but loses what depends only on a
 * loop's constants after the first iteration. A loop of another make stays, and is refused by its ops.
 */
export function loopsToFunctions(main: Body): void {
  const bodies = [main];
  for (const body of bodies) {
    const frames = findFrames(body);
    const places = new Map([...new Set(frames.values())].flatMap(({ merges }) => merges.map((node, at) => [node, at])));
    // From the results, the first exits to be met are those of the outermost loops.
    function visit(node: Node): Node[] {
      const source = node.inputs[0]?.node;
      const frame = node.op === "Exit" && source?.op === "Switch" ? frames.get(source) : undefined;
      if (frame) frame.loop ??= loopOf(frame);
      if (frame?.loop)
        Object.assign(node, { op: "Identity", inputs: [outputOf(frame.loop, places.get(source.inputs[0].node))] });
      for (const inner of functionsOf(node)) bodies.push(inner);
      return sourcesOf(node);
    }
    postOrder(
      body.results.map(({ node }) => node),
      visit,
      () => {},
    );
  }
}

/**
 * TensorFlow.js takes a control for one more input, and a constant is there whatever it waits for. Only `Identity`
 * and `NoOp` are safe from both, so they take over the controls that tie a node to a branch of TensorFlow 1.
 */
export function moveControls(node: Node): void {
  const controls = node.controls.flatMap((control) =>
    control.op === "Switch" ? control.inputs.map((edge) => op("Identity", edge).node) : control,
  );
  const isEmpty = node.op === "IdentityN" && node.inputs.length === 0;
  node.controls = node.op === "Identity" || node.op === "NoOp" || isEmpty ? controls : [];
  // A `Merge` waits for its controls, but runs even if their branch is not taken.
  if (node.controls.length === controls.length || node.op === "Merge") return;
  const tied = (edge: Edge): Node => ({ ...op("Identity", edge).node, name: node.name, controls });
  if (node.op === "Const") Object.assign(node, tied(outputOf({ ...node })));
  else node.inputs = node.inputs.map((edge) => outputOf(tied(edge)));
}

/** One `If` for each branch, which runs it or passes on the results so far. An index out of range picks the last. */
function chooseBranch(node: Node, index: Edge, ...inputs: Edge[]): Edge[] {
  const branches = functionsOf(node);
  const last = branches.length - 1;
  const chosen = op("SelectV2", op("Less", index, 0), last, op("Minimum", index, last));
  const argsFor = (edges: Edge[]): Node[] => edges.map((edge) => argFor(edge, DataType.DT_FLOAT));
  let results = branches[0].results.map(() => float(0));
  for (const [at, branch] of branches.entries()) {
    const earlier = argsFor(results);
    const skip = { ...branch, args: [...argsFor(inputs), ...earlier], results: earlier.map((arg) => outputOf(arg)) };
    const run = { ...branch, args: [...branch.args, ...argsFor(results)] };
    const { node: choice } = op("StatelessIf", op("Equal", chosen, at), ...inputs, ...results);
    choice.functions = new Map([
      ["then_branch", [run]],
      ["else_branch", [skip]],
    ]);
    results = results.map((_, place) => outputOf(choice, place));
  }
  return results;
}

/** TensorFlow.js does not count `If` among the ops whose outputs may be their inputs, but does `StatelessIf`. */
function stateless(node: Node): undefined {
  node.op = `Stateless${node.op}`;
}

/** The rewrites of control flow, and of ops that only pass a value on. */
export function controlRewrites(): Rewrites {
  return {
    "If While": stateless,
    "Case StatelessCase": chooseBranch,
    "StopGradient PreventGradient Snapshot EnsureShape": (_, x) => x,
  };
}
