// Takes the branch of each condition whose outcome is fixed, such as the one for training in a model that predicts.

import { DataType } from "../../messages/tensor/types.ts";
import { attrsOf, constantOf, getType, listAttr, statedShape, typeAttr } from "../attrs.ts";
import {
  type Body,
  baseType,
  type Edge,
  functionsOf,
  isBackEdge,
  isDataflowControl,
  isIdentity,
  type Node,
  newNode,
  nodesOf,
  outputOf,
} from "../nodes.ts";

/** A scalar bool, where it is known. */
type Flag = boolean | undefined;

function constantFlag(node: Node): Flag {
  const proto = constantOf(node);
  if (proto?.dtype !== DataType.DT_BOOL || proto.tensorShape?.dim.length) return undefined;
  return Boolean(proto.tensorContent[0] ?? proto.boolVal[0]);
}

function flagsOf(node: Node, inputs: Flag[]): Flag[] {
  const [first] = inputs;
  if (isIdentity(node) || node.op === "Squeeze") return inputs;
  if (node.op === "Switch") return [first, first];
  if (node.op === "LogicalNot") return [first === undefined ? undefined : !first];
  if (node.op === "LogicalAnd" && inputs.includes(false) && statedShape(outputOf(node))?.length === 0) return [false];
  return [constantFlag(node)];
}

function become(node: Node, op: string, input: Edge, typeName: string): void {
  const attr = attrsOf({ T: typeAttr(baseType(getType(node, typeName))) });
  Object.assign(node, { op, inputs: [input], attr });
}

/** Inlines one branch of an `If`. The node becomes an `IdentityN` of its results. */
function takeBranch(node: Node, branch: Body): void {
  for (const [at, arg] of branch.args.entries()) become(arg, "Identity", node.inputs[at + 1], "dtype");
  const attr = attrsOf({ T: listAttr({ type: branch.resultTypes }) });
  const controls = [...node.controls, ...branch.targets];
  Object.assign(node, { op: "IdentityN", inputs: branch.results, controls, attr, functions: undefined });
}

/** In TensorFlow 1, all that follows the output of a `Switch` that is not taken is dead, up to a `Merge`. */
class Switches {
  readonly #dead = new Set<Node>();
  /** For each `Switch` whose outcome is fixed: the index of the output that it takes, and what stands for that. */
  readonly #taken = new Map<Node, [index: number, Edge]>();

  isDead(node: Node): boolean {
    return this.#dead.has(node);
  }

  /** Takes the nodes in order. `flag` is that of the node's second input. */
  follow(node: Node, flag: Flag): void {
    const isLive = ({ node, index }: Edge): boolean =>
      !this.#dead.has(node) && (this.#taken.get(node)?.[0] ?? index) === index;
    const live = node.inputs.filter(isLive);
    const isMerge = node.op.endsWith("Merge") && isDataflowControl(node);
    const isDead = isMerge
      ? live.every((edge) => isBackEdge(edge.node))
      : live.length < node.inputs.length || node.controls.some((control) => this.#dead.has(control));
    if (isDead) {
      this.#dead.add(node);
      return;
    }
    const isSettled = live.length === 1 && node.inputs.length > 1;
    if (isSettled) become(node, node.op === "Merge" ? "Identity" : "RefIdentity", live[0], "T");
    node.inputs = node.inputs.map((edge) => this.#taken.get(edge.node)?.[1] ?? edge);
    node.controls = node.controls.filter((control) => !this.#dead.has(control));
    if (flag === undefined || !/^(Ref)?Switch$/.test(node.op)) return;
    const taken = { ...newNode(node.name, node.op, [], node.attr), controls: [node.inputs[1].node, ...node.controls] };
    become(taken, node.op === "Switch" ? "Identity" : "RefIdentity", node.inputs[0], "T");
    this.#taken.set(node, [Number(flag), outputOf(taken)]);
  }
}

function fold(body: Body, args: readonly Flag[]): void {
  const nodes = nodesOf(body);
  const flags = new Map(body.args.map((arg, at) => [arg, [args[at]]]));
  const switches = new Switches();
  // The nodes of an inlined branch would belong to no iteration of a loop of TensorFlow 1.
  const mayInline = !nodes.some(isBackEdge);
  for (const node of nodes) {
    if (node.op === "PlaceholderWithDefault" && node.inputs[0]) become(node, "Identity", node.inputs[0], "dtype");
    const inputs = node.inputs.map((edge) => flags.get(edge.node)?.[edge.index]);
    if (!flags.has(node)) flags.set(node, flagsOf(node, inputs));
    switches.follow(node, inputs[1]);
    const isIf = node.op === "If" || node.op === "StatelessIf";
    for (const inner of functionsOf(node)) fold(inner, isIf ? inputs.slice(1) : []);
    const branch = isIf && inputs[0] !== undefined && node.functions?.get(inputs[0] ? "then_branch" : "else_branch");
    if (branch && mayInline) takeBranch(node, branch[0]);
  }
  body.targets = body.targets.filter((target) => !switches.isDead(target));
}

/** An input that has a default and is not fed has that default, so it may fix a condition too. */
export function foldConditions(main: Body): void {
  fold(main, []);
}
