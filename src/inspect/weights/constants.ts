// The constants of a graph. In a frozen one, they hold the weights.
import { FileError, inFile } from "../../files/file-error.ts";
import { aboutConstant, constantProtos } from "../../graph/constants.ts";
import type { GraphDef } from "../../messages/graph/graph.ts";
import { type DType, findDType } from "../../tensor/dtypes.ts";
import { elementCount, shapeOf } from "../../tensor/shape.ts";
import { tensorFromProto } from "../../tensor/tensor-proto.ts";
import { mismatch } from "../../wire/errors.ts";
import type { Context } from "../context.ts";
import { attempt, isDataError } from "../faults.ts";
import type { NamedTensors } from "../format.ts";
import type { Summary } from "../report/summary.ts";
import { pathWord } from "../report/wording.ts";
import { type ListedTensor, layoutCells, sampleName, type TensorFacts } from "./listed.ts";

/** What `inspect` adds for a bare graph. */
export interface ConstantFacts {
  /** The largest first, since most of the small ones are shapes and axes. */
  constants?: TensorFacts[];
}

const VARIABLE_OP = /^(Variable|VariableV2|VarHandleOp)$/;

/** A constant whose shape makes no sense is listed without values, and fails when it is read. */
export function listConstants(graph: GraphDef, { limits }: Context): Map<string, ListedTensor> {
  const listed = new Map<string, ListedTensor>();
  for (const [name, proto] of constantProtos(graph)) {
    const shape = attempt(() => shapeOf(proto.tensorShape));
    listed.set(name, {
      dtype: findDType(proto.dtype)?.dtype ?? (`unknown(${proto.dtype})` as DType),
      shape: isDataError(shape) ? [0] : shape,
      read: () => inFile({}, () => aboutConstant(name, () => tensorFromProto(proto, limits))),
    });
  }
  return listed;
}

function largestFirst(listed: ReadonlyMap<string, ListedTensor>): [string, ListedTensor][] {
  return [...listed].sort(([, a], [, b]) => elementCount(b.shape) - elementCount(a.shape));
}

/** The table of a graph's constants, and the command that prints one. */
export function constantsSummary(
  graph: GraphDef,
  path: string,
  context: Context,
): Required<Pick<Summary, "tables" | "next">> {
  const constants = largestFirst(listConstants(graph, context));
  const sample = sampleName(constants.map(([name]) => name));
  const rows = constants.map(([name, layout]) => ({ name, ...layoutCells(layout) }));
  return { tables: [{ name: "constants", rows }], next: sample ? [`cat ${pathWord(path)} ${sample}`] : [] };
}

/** A constant goes by its node's name, or by that of the node's output, which ends in `:0`. */
export function namedConstants(graph: GraphDef, context: Context): NamedTensors {
  const listed = listConstants(graph, context);
  const hasVariables = graph.node.some(({ op }) => VARIABLE_OP.test(op));
  return {
    sample: sampleName(largestFirst(listed).map(([name]) => name)),
    caveat: hasVariables ? "this graph is not frozen: the values of its variables are in a checkpoint" : undefined,
    list: async () => listed,
    async read(name) {
      const constant = listed.get(name) ?? listed.get(name.replace(/:0$/, ""));
      if (constant) return constant.read();
      throw new FileError("NOT_FOUND", mismatch("the name of a constant", name));
    },
  };
}
