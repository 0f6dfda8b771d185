import { assetsOf } from "../../files/saved-model/open-saved-model.ts";
import { signaturesOf } from "../../files/saved-model/signatures.ts";
import { queueRunners } from "../../graph/queue-runners.ts";
import { Code, type CollectionDef, GraphDef, type MetaGraphDef, type NodeDef } from "../../messages/index.ts";
import { enumName } from "../../reflect/enums.ts";
import { dtypeOf } from "../../tensor/dtypes.ts";
import { partialShapeOf } from "../../tensor/shape.ts";
import { member } from "../../wire/lists.ts";
import { type Row, shapeCell } from "../report/cells.ts";
import type { Section, Table } from "../report/summary.ts";
import type { Shape } from "../report/types.ts";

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

function opTable(nodes: NodeDef[]): Table {
  const counts = new Map<string, number>();
  for (const { op } of nodes) counts.set(op, (counts.get(op) ?? 0) + 1);
  const rows = [...counts].sort(([, a], [, b]) => b - a).map(([op, count]) => ({ op, count }));
  return { name: "ops", rows, shown: 8 };
}

/** Up to this version of the graph format, a placeholder without dimensions takes any shape, not just a scalar. */
const LAST_LOOSE_VERSION = 21;

function placeholderRow({ name, attr }: NodeDef, { versions }: GraphDef): Row {
  const shape = member(attr.get("shape")?.value, "shape");
  const isLoose = !shape || (shape.dim.length === 0 && (versions?.producer ?? 0) <= LAST_LOOSE_VERSION);
  const dtype = dtypeOf(member(attr.get("dtype")?.value, "type") ?? 0);
  return { name, dtype, shape: shapeCell(isLoose ? undefined : partialShapeOf(shape)) };
}

/** A bare graph does not name its outputs. They are among the nodes whose results nothing uses. */
function endRows(nodes: NodeDef[]): Row[] {
  const used = new Set(nodes.flatMap(({ input }) => input.map((name) => name.replace(/^\^|:\d+$/g, ""))));
  const ends = nodes.filter(
    ({ name, op }) =>
      !used.has(name) && !/^(Const|ImmutableConst|NoOp|Placeholder|Assign|Save|Queue|Merge(Summary|V2))/.test(op),
  );
  return ends.map(({ name, op }) => ({ name, op }));
}

function graphFacts({ node, library, versions }: GraphDef): { facts: Row; ops: Table } {
  const inFunctions = library?.function.flatMap(({ nodeDef }) => nodeDef) ?? [];
  const facts = {
    nodes: node.length,
    functions: library?.function.length || undefined,
    nodesInFunctions: inFunctions.length || undefined,
    graphVersion: versions?.producer ? { json: versions.producer, text: String(versions.producer) } : undefined,
  };
  return { facts, ops: opTable(node.concat(inFunctions)) };
}

export function graphSection(graph: GraphDef): Required<Section> {
  const { facts, ops } = graphFacts(graph);
  const inputs = graph.node.filter(({ op }) => op.startsWith("Placeholder")).map((node) => placeholderRow(node, graph));
  const tables = [
    { name: "inputs", rows: inputs },
    { name: "likelyOutputs", rows: endRows(graph.node), shown: 8 },
    ops,
  ];
  return { facts, tables };
}

function signatureRows(metaGraph: MetaGraphDef): Row[] {
  return [...signaturesOf(metaGraph)].flatMap(([signature, { inputs, outputs }]) => {
    const rows = Object.entries({ input: inputs, output: outputs }).flatMap(([role, tensors]) =>
      Object.entries(tensors).map(([name, tensor]) => ({
        role,
        name,
        dtype: tensor.dtype,
        shape: shapeCell(tensor.shape),
        tensor: tensor.name ?? tensor.kind,
      })),
    );
    return rows.map((row, at) => ({ signature: { json: signature, text: at === 0 ? signature : "" }, ...row }));
  });
}

function queueRunnerRows(metaGraph: MetaGraphDef): Row[] {
  return queueRunners(metaGraph).map(({ queueName, enqueueOpName, queueClosedExceptionTypes }) => ({
    queue: queueName,
    enqueueOps: enqueueOpName.length,
    closesOn: queueClosedExceptionTypes.map((code) => enumName(Code, code) ?? String(code)),
  }));
}

function collectionRow([name, { kind }]: [string, CollectionDef]): Row {
  return { name, holds: kind?.case.replace("List", ""), items: kind?.value.value.length ?? 0 };
}

export function metaGraphSection(metaGraph: MetaGraphDef): Required<Section> {
  const { metaInfoDef, graphDef = GraphDef.create(), collectionDef } = metaGraph;
  const signatures = signatureRows(metaGraph);
  // Signatures say what goes in and out. Without any, the graph's own ends are the next best thing.
  const { facts, tables } = graphSection(graphDef);
  return {
    facts: {
      tags: metaInfoDef?.tags,
      tensorflow: metaInfoDef?.tensorflowVersion,
      ...facts,
      assets: assetsOf(metaGraph),
    },
    tables: [
      { name: "signatures", rows: signatures, shown: 60 },
      { name: "queueRunners", rows: queueRunnerRows(metaGraph) },
      ...tables.filter(({ name }) => signatures.length === 0 || name === "ops"),
      { name: "collections", rows: Array.from(collectionDef, collectionRow), shown: 8 },
    ],
  };
}
