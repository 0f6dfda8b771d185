import { readFileSync } from "node:fs";
import { gunzipSync } from "node:zlib";
import { freezeModel, memoryDirectory, openSavedModel } from "../../src/files/index.ts";
import { fromText, GraphDef } from "../../src/index.ts";
import { fixturePath, pathsBelow } from "./files.ts";

const unzipped = (path) => new Uint8Array(path.endsWith(".gz") ? gunzipSync(readFileSync(path)) : readFileSync(path));

/** A SavedModel of `fixtures/convertible`, as files by name. */
export function modelFiles(name) {
  const folder = fixturePath(`convertible/${name}`);
  return Object.fromEntries(
    pathsBelow(folder).map((path) => [path.replace(/\.gz$/, ""), unzipped(`${folder}/${path}`)]),
  );
}

export const savedModel = (name) => openSavedModel(memoryDirectory(modelFiles(name)));
export const bareGraph = (name) => GraphDef.decode(unzipped(fixturePath(`convertible/${name}.pb.gz`)));

/** The nodes of a GraphDef, or of its JSON, with those in functions. */
export const nodesIn = ({ node, library }) => [...node, ...(library?.function ?? []).flatMap(({ nodeDef }) => nodeDef)];
export const opsIn = (graph) => new Set(nodesIn(graph).map(({ op }) => op));

/** A node in text format. `attrs` holds each value's text, and `T` is float unless it is given. */
export function node(name, op, inputs = [], attrs = {}, field = "node") {
  const all = op === "Const" || op === "Placeholder" ? attrs : { T: "type: DT_FLOAT", ...attrs };
  const entries = Object.entries(all).map(([key, value]) => `attr { key: "${key}" value { ${value} } }`);
  return `${field} { name: "${name}" op: "${op}" input: ${JSON.stringify(inputs)} ${entries.join(" ")} }`;
}

export const INPUT = node("x", "Placeholder", [], { dtype: "type: DT_FLOAT" });

export const constant = (name, dtype, values) =>
  node(name, "Const", [], { dtype: `type: ${dtype}`, value: `tensor { dtype: ${dtype} ${values} }` });

/** The arguments of `node` for a call. */
export const call = (name, callee, input) => [name, "PartitionedCall", [input], { f: `func { name: "${callee}" }` }];

/** A function of one float `a`. Each of `nodes` has the arguments of `node`. */
export function functionOf(name, nodes, result) {
  const args = 'input_arg { name: "a" type: DT_FLOAT } output_arg { name: "r" type: DT_FLOAT }';
  const body = nodes.map(([each, op, inputs, attrs]) => node(each, op, inputs, attrs, "node_def"));
  return `function { signature { name: "${name}" ${args} } ${body.join(" ")} ret { key: "r" value: "${result}" } }`;
}

export const graphOf = (nodes, functions = []) =>
  fromText(GraphDef, `${nodes.join("\n")} library { ${functions.join("\n")} }`);

/** Freezes a graph whose output is `y`. */
export const frozenOf = (nodes, functions = [], options = {}) =>
  freezeModel(graphOf(nodes, functions), { outputs: ["y"], ...options });
