import { assetsOf } from "../../files/saved-model/open.ts";
import { signaturesOf } from "../../files/saved-model/signatures.ts";
import { placeholderShape } from "../../graph/freeze/ends.ts";
import { queueRunners } from "../../graph/queue-runners.ts";
import { Code, type CollectionDef, GraphDef, type MetaGraphDef, type NodeDef } from "../../messages/index.ts";
import { enumName } from "../../reflect/enums.ts";
import { dtypeOf } from "../../tensor/dtypes.ts";
import { member } from "../../wire/fields.ts";
import type { Shape } from "../report.ts";

export interface GraphFacts {
  nodes: number;
  functions?: number;
  nodesInFunctions?: number;
  graphVersion?: number;
  inputs?: { name: string; dtype?: string; shape: Shape }[];
  likelyOutputs?: { name: string; op: string }[];
  ops: { op: string; count: number }[];
}

/** Only a graph without signatures has `inputs` and `likelyOutputs`. */
export interface MetaGraphFacts extends GraphFacts {
  tags?: string[];
  /** The version that wrote it. */
  tensorflow?: string;
  assets: string[];
  signatures: {
    signature: string;
    role: "input" | "output";
    name: string;
    dtype?: string;
    shape: Shape;
    tensor: string;
  }[];
  queueRunners: { queue: string; enqueueOps: number; closesOn: string[] }[];
  collections: { name: string; holds?: string; items: number }[];
}

function opCounts(nodes: NodeDef[]): GraphFacts["ops"] {
  const counts = new Map<string, number>();
  for (const { op } of nodes) counts.set(op, (counts.get(op) ?? 0) + 1);
  return [...counts].sort(([, a], [, b]) => b - a).map(([op, count]) => ({ op, count }));
}

function placeholderRow(node: NodeDef, graph: GraphDef): NonNullable<GraphFacts["inputs"]>[number] {
  const dtype = dtypeOf(member(node.attr.get("dtype")?.value, "type") ?? 0);
  return { name: node.name, dtype, shape: placeholderShape(node, graph) ?? null };
}

/** A bare graph does not name its outputs. They are among the nodes whose results nothing uses. */
function endRows(nodes: NodeDef[]): GraphFacts["likelyOutputs"] {
  const used = new Set(nodes.flatMap(({ input }) => input.map((name) => name.replace(/^\^|:\d+$/g, ""))));
  const ends = nodes.filter(
    ({ name, op }) =>
      !used.has(name) && !/^(Const|ImmutableConst|NoOp|Placeholder|Assign|Save|Queue|Merge(Summary|V2))/.test(op),
  );
  return ends.map(({ name, op }) => ({ name, op }));
}

export function graphFacts(graph: GraphDef): GraphFacts {
  const { node, library, versions } = graph;
  const inFunctions = library?.function.flatMap(({ nodeDef }) => nodeDef) ?? [];
  return {
    nodes: node.length,
    functions: library?.function.length || undefined,
    nodesInFunctions: inFunctions.length || undefined,
    graphVersion: versions?.producer || undefined,
    inputs: node.filter(({ op }) => op.startsWith("Placeholder")).map((each) => placeholderRow(each, graph)),
    likelyOutputs: endRows(node),
    ops: opCounts(node.concat(inFunctions)),
  };
}

function signatureRows(metaGraph: MetaGraphDef): MetaGraphFacts["signatures"] {
  return [...signaturesOf(metaGraph)].flatMap(([signature, { inputs, outputs }]) =>
    (["input", "output"] as const).flatMap((role) =>
      Object.entries(role === "input" ? inputs : outputs).map(
        ([name, { dtype, shape = null, name: tensor, kind }]) => ({
          signature,
          role,
          name,
          dtype,
          shape,
          tensor: tensor ?? kind,
        }),
      ),
    ),
  );
}

function queueRunnerRows(metaGraph: MetaGraphDef): MetaGraphFacts["queueRunners"] {
  return queueRunners(metaGraph).map(({ queueName, enqueueOpName, queueClosedExceptionTypes }) => ({
    queue: queueName,
    enqueueOps: enqueueOpName.length,
    closesOn: queueClosedExceptionTypes.map((code) => enumName(Code, code) ?? String(code)),
  }));
}

function collectionRow([name, { kind }]: [string, CollectionDef]): MetaGraphFacts["collections"][number] {
  return { name, holds: kind?.case.replace("List", ""), items: kind?.value.value.length ?? 0 };
}

export function metaGraphFacts(metaGraph: MetaGraphDef): MetaGraphFacts {
  const { metaInfoDef, graphDef = GraphDef.create(), collectionDef } = metaGraph;
  const signatures = signatureRows(metaGraph);
  const { inputs, likelyOutputs, ops, ...counts } = graphFacts(graphDef);
  return {
    tags: metaInfoDef?.tags,
    tensorflow: metaInfoDef?.tensorflowVersion,
    ...counts,
    assets: assetsOf(metaGraph),
    signatures,
    queueRunners: queueRunnerRows(metaGraph),
    // Signatures say what goes in and out. Without any, the graph's own ends are the next best thing.
    ...(signatures.length === 0 && { inputs, likelyOutputs }),
    ops,
    collections: Array.from(collectionDef, collectionRow),
  };
}
