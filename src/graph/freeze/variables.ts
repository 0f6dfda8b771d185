// Makes each edge that carries a variable carry its value, in conditions and loops too.

import { DataType } from "../../messages/tensor/types.ts";
import { shapeToProto } from "../../tensor/shape.ts";
import { tensorToProto } from "../../tensor/tensor-proto.ts";
import {
  attrsOf,
  constantAttrs,
  getList,
  getNumber,
  getShape,
  getText,
  getType,
  listAttr,
  OUTPUT_SHAPES,
  type PartialShape,
  placeholderAttrs,
  typeAttr,
} from "../attrs.ts";
import {
  type Body,
  baseType,
  type Edge,
  functionsOf,
  isBackEdge,
  isCondition,
  isDataflowControl,
  isIdentity,
  isLoop,
  isVariable,
  loopFunction,
  type Node,
  newNode,
  nodesOf,
  outputOf,
} from "../nodes.ts";

/** A variable that a graph uses. */
export interface Variable {
  /** The same for all nodes that stand for it. */
  id: string;
  type: DataType;
  shape: PartialShape;
  /** Whether edges carry a handle. Those of TensorFlow 1's older variables carry the value, which most ops just read. */
  isResource: boolean;
  /** A node that changes it, or uses it in a way that a constant cannot stand in for. */
  changedBy?: Node;
}

/** The ops that write to TensorFlow 1's older variables. */
const WRITES_REFERENCE = /^(Assign|(Sparse)?Apply[A-Z]|Scatter(?!Nd$|NdNonAliasing)|CountUpTo$)/;

/** TensorFlow tells variables apart by this. */
export function variableId(node: Node): string {
  return `${getText(node, "container")}:${getText(node, "shared_name") || node.name}`;
}

/** Turns a node that reads a variable into one that reads its value. Returns false for any other. */
function readValue(node: Node, variable: Variable): boolean {
  const type = typeAttr(variable.type);
  const shapes = node.attr.get(OUTPUT_SHAPES);
  const Tindices = typeAttr(getType(node, "Tindices") ?? DataType.DT_INT32);
  function become(op: string, attr: Node["attr"]): true {
    Object.assign(node, { op, attr: shapes ? attr.set(OUTPUT_SHAPES, shapes) : attr });
    return true;
  }
  switch (node.op) {
    case "ReadVariableOp":
      return become("Identity", attrsOf({ T: type }));
    case "ResourceGatherNd":
      return become("GatherNd", attrsOf({ Tparams: type, Tindices }));
    case "ResourceGather": {
      const batchDims = getNumber(node, "batch_dims");
      const value = tensorToProto({ dtype: "int32", shape: [], data: Int32Array.of(batchDims) });
      const axis = newNode(`${node.name}/axis`, "Const", [], constantAttrs(value));
      axis.controls.push(node.inputs[1]?.node ?? node.inputs[0].node);
      node.inputs.push({ ...outputOf(axis), label: "output:0" });
      const attr = attrsOf({ Tparams: type, Tindices, Taxis: typeAttr(value.dtype) });
      return become("GatherV2", batchDims ? new Map([...attr, ...attrsOf({ batch_dims: batchDims })]) : attr);
    }
    case "VariableShape":
      return become("Shape", attrsOf({ T: type, out_type: typeAttr(getType(node, "out_type") ?? DataType.DT_INT32) }));
    default:
      return false;
  }
}

/** Changes the entries of a node's list of dtypes or shapes that belong to variables. */
function retypeList(node: Node, name: string, variables: readonly (Variable | undefined)[]): void {
  const list = getList(node, name);
  if (!list) return;
  const type = list.type.map((old, at) => variables[at]?.type ?? old);
  const shape = list.shape.map((old, at) => (variables[at] ? shapeToProto(variables[at].shape) : old));
  node.attr.set(name, listAttr({ type, shape }));
}

class Tracer {
  readonly sources = new Map<Node, Variable>();
  readonly #byId = new Map<string, Variable>();
  /** For each output of a node, the variable that it carries. */
  readonly #carried = new Map<Node, (Variable | undefined)[]>();

  /** Gives the variables that the body's results carry. */
  trace(body: Body, args: readonly (Variable | undefined)[]): (Variable | undefined)[] {
    for (const [at, variable] of args.entries()) {
      if (!variable) continue;
      this.#carried.set(body.args[at], [variable]);
      body.args[at].attr = placeholderAttrs(variable.type, variable.shape);
    }
    for (const node of nodesOf(body)) {
      const outputs = isVariable(node) ? [this.#variable(node)] : this.#pass(node);
      if (outputs.some(Boolean)) this.#carried.set(node, outputs);
    }
    const results = body.results.map((edge) => this.#variableOn(edge));
    body.resultTypes = body.resultTypes.map((type, at) => results[at]?.type ?? type);
    return results;
  }

  #variableOn({ node, index }: Edge): Variable | undefined {
    return this.#carried.get(node)?.[index];
  }

  #variable(node: Node): Variable {
    const id = variableId(node);
    const isResource = node.op === "VarHandleOp";
    const type = baseType(getType(node, "dtype"));
    const variable = this.#byId.get(id) ?? { id, type, shape: getShape(node, "shape"), isResource };
    this.#byId.set(id, variable);
    this.sources.set(node, variable);
    return variable;
  }

  /** Gives the variables that the node's outputs carry. */
  #pass(node: Node): (Variable | undefined)[] {
    const inputs = node.inputs.map((edge) => this.#variableOn(edge));
    const handles = inputs.map((variable) => (variable?.isResource ? variable : undefined));
    if (isLoop(node) || isCondition(node)) return this.#passToFunctions(node, handles);
    for (const body of functionsOf(node)) this.trace(body, []);
    const [first] = inputs;
    if (first && (isDataflowControl(node) || node.op === "RefIdentity")) {
      node.op = node.op.replace(/^Ref/, "");
      if (node.op === "Merge") this.#agree(node, ...inputs.filter((_, at) => !isBackEdge(node.inputs[at].node)));
    } else if (node.op === "IdentityN") {
      retypeList(node, "T", handles);
      retypeList(node, OUTPUT_SHAPES, handles);
      return handles;
    } else if (!handles[0] || !isIdentity(node)) {
      this.#use(node, inputs);
      return [];
    }
    node.attr.set("T", typeAttr((first as Variable).type));
    node.attr.delete(OUTPUT_SHAPES);
    return node.op === "Switch" ? [first, first] : [first];
  }

  #use(node: Node, inputs: readonly (Variable | undefined)[]): void {
    if (inputs[0] && readValue(node, inputs[0])) return;
    if (inputs[0] && (node.op === "VarIsInitializedOp" || node.op === "IsVariableInitialized")) {
      const attr = constantAttrs(tensorToProto({ dtype: "bool", shape: [], data: Uint8Array.of(1) }));
      Object.assign(node, { op: "Const", inputs: [], controls: [node.inputs[0].node, ...node.controls], attr });
      return;
    }
    for (const [at, variable] of inputs.entries()) {
      // An `Assign` writes to its first input alone, and an optimizer's step also to its slots.
      const isWritten = WRITES_REFERENCE.test(node.op) && (at === 0 || node.op.includes("Apply"));
      if (variable && (variable.isResource || isWritten)) variable.changedBy ??= node;
    }
  }

  #passToFunctions(node: Node, inputs: readonly (Variable | undefined)[]): (Variable | undefined)[] {
    const args = isLoop(node) ? inputs : inputs.slice(1);
    if (isLoop(node)) this.trace(loopFunction(node, "cond"), args);
    const choices = isLoop(node)
      ? [args, this.trace(loopFunction(node, "body"), args)]
      : functionsOf(node).map((branch) => this.trace(branch, args));
    const outputs = choices[0].map((_, at) => this.#agree(node, ...choices.map((choice) => choice[at])));
    retypeList(node, isLoop(node) ? "T" : "Tin", args);
    for (const name of ["Tout", "output_shapes", OUTPUT_SHAPES]) retypeList(node, name, outputs);
    return outputs;
  }

  /** An output that is one of several handles could be written to without our knowing which. */
  #agree(node: Node, ...choices: (Variable | undefined)[]): Variable | undefined {
    if (choices.every((each) => each === choices[0])) return choices[0];
    for (const each of choices) if (each?.isResource) each.changedBy ??= node;
    return choices.find(Boolean);
  }
}

/** Rewrites every read of a variable, and notes every change. Gives the nodes that still need a value. */
export function passVariablesByValue(main: Body): Map<Node, Variable> {
  const tracer = new Tracer();
  tracer.trace(main, []);
  return tracer.sources;
}
