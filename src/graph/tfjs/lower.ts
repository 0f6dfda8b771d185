// Brings a frozen graph into the ops, attributes and dtypes that TensorFlow.js computes as TensorFlow does.

import { AttrValue } from "../../messages/graph/attr-value.ts";
import type { Limits } from "../../options/limits.ts";
import { equals } from "../../reflect/equals.ts";
import { dtypeOf } from "../../tensor/dtypes.ts";
import { show } from "../../wire/errors.ts";
import { attrOf, OUTPUT_SHAPES } from "../attrs.ts";
import { foldConditions } from "../freeze/conditions.ts";
import { dropSideEffects } from "../freeze/effects.ts";
import { bypassIdentities, pruneFunctions } from "../freeze/prune.ts";
import { type Body, bodiesOf, type Node, nodesOf, type Refusal } from "../nodes.ts";
import { arrayRewrites } from "./arrays.ts";
import { CHANNELS, op, type Rewrite } from "./build.ts";
import { noteChannels } from "./channels.ts";
import { controlRewrites, loopsToFunctions, moveControls } from "./control.ts";
import { convolutionRewrites } from "./convolutions.ts";
import { dtypeRewrites } from "./dtypes.ts";
import { imageRewrites } from "./images.ts";
import { listRewrites } from "./lists.ts";
import { mathRewrites } from "./math.ts";
import { allOps, type Op } from "./ops.ts";
import { productRewrites } from "./products.ts";

/** The attributes that give the dtypes of an op's values, and not of its indexes or sizes. */
const VALUE_TYPES = /^(T|Ta|Tb|Tin|Tout|Tparams|Treal|Tcomplex|SrcT|DstT|dtype|element_dtype)$/;

/** Saving leaves out attributes that have their default, and TensorFlow.js has other defaults or none. */
function restoreDefaults(node: Node): void {
  for (const [name, value] of Object.entries(allOps().get(node.op)?.attrs ?? {})) {
    if (value !== undefined && !node.attr.has(name)) node.attr.set(name, attrOf(value));
  }
}

function faultOfAttr(name: string, given: AttrValue, { dtypes, attrs = {}, fixed }: Op): string | undefined {
  const { value } = given;
  const types = value?.case === "type" ? [value.value] : value?.case === "list" ? value.value.type : [];
  const isListed = Object.hasOwn(attrs, name);
  if (VALUE_TYPES.test(name) || (isListed && types.length > 0)) {
    const stray = types
      .map((type) => dtypeOf(type) ?? `dtype ${type}`)
      .find((dtype) => !dtypes.some((each) => each === dtype));
    return stray && `on ${stray}`;
  }
  if (types.length > 0 || name.startsWith("_")) return undefined;
  if (!isListed) return `with the attribute ${show(name)}`;
  // JSON has no such numbers.
  if (value?.case === "f" && !Number.isFinite(value.value)) return `with ${name} ${value.value}`;
  const isChanged = fixed?.includes(name) && !equals(AttrValue, given, attrOf(attrs[name] ?? ""));
  return isChanged ? `with another ${name} than the default` : undefined;
}

function check(node: Node): Refusal[] {
  const known = allOps().get(node.op);
  if (!known) return [{ node }];
  const lacking = Object.keys(known.attrs ?? {}).find((name) => !node.attr.has(name) && !node.functions?.has(name));
  const faults = Array.from(node.attr, ([name, value]) => faultOfAttr(name, value, known));
  const reason = lacking ? `without ${lacking}` : faults.find(Boolean);
  return reason ? [{ node, reason }] : [];
}

function rewritesOf(nodes: readonly Node[], limits: Limits): Map<string, Rewrite[]> {
  const tables = [
    dtypeRewrites(limits),
    mathRewrites(nodes),
    arrayRewrites(),
    productRewrites(),
    convolutionRewrites(),
    imageRewrites(),
    listRewrites(),
    controlRewrites(),
  ];
  const rewrites = new Map<string, Rewrite[]>();
  for (const [names, rewrite] of tables.flatMap((table) => Object.entries(table))) {
    for (const name of names.split(" ")) rewrites.set(name, [...(rewrites.get(name) ?? []), rewrite]);
  }
  return rewrites;
}

/** A rewritten node becomes an `IdentityN` of its new outputs, so that what points at it stays right. */
function rewrite(node: Node, rewrites: readonly Rewrite[]): Refusal[] {
  for (const each of rewrites) {
    const result = each(node, ...node.inputs);
    if (typeof result === "string") return [{ node, reason: result }];
    if (!result) continue;
    const attr = new Map([...node.attr].filter(([name]) => name === OUTPUT_SHAPES || name === CHANNELS));
    Object.assign(node, { op: "IdentityN", inputs: [result].flat(), attr, functions: undefined });
    break;
  }
  return [];
}

/** Outputs that are used, and that TensorFlow.js does not give. */
function missingOutputs(body: Body): Refusal[] {
  return [...nodesOf(body).flatMap(({ inputs }) => inputs), ...body.results].flatMap(({ node, index }) => {
    const { gives = Number.POSITIVE_INFINITY, outputs } = allOps().get(node.op) ?? {};
    return index < gives ? [] : { node: { ...node }, reason: `for its output ${outputs?.[index] ?? index}` };
  });
}

function simplify(main: Body): void {
  dropSideEffects(main);
  bypassIdentities(main);
  pruneFunctions(main);
}

/** Rewrites a graph in place. Gives the nodes that cannot be, in which case the graph is of no use. */
export function lowerToTfjs(main: Body, limits: Limits): Refusal[] {
  foldConditions(main);
  simplify(main);
  loopsToFunctions(main);
  simplify(main);
  const bodies = bodiesOf(main);
  const missing = bodies.flatMap(missingOutputs);
  const refusals: Refusal[] = [];
  const nodes = bodies.flatMap((body) => nodesOf(body));
  const rewrites = rewritesOf(nodes, limits);
  const args = new Set(bodies.slice(1).flatMap((body) => body.args));
  for (const node of nodes) {
    if (args.has(node)) continue;
    restoreDefaults(node);
    const faults = check(node);
    if (faults.length === 0) {
      moveControls(node);
      noteChannels(node);
    }
    refusals.push(...(faults.length > 0 ? faults : rewrite(node, rewrites.get(node.op) ?? [])));
  }
  // A rewrite may do without an input that could not be converted.
  const needed = new Set(bodiesOf(main).flatMap((body) => nodesOf(body)));
  const faults = [...missing, ...refusals.filter(({ node }) => needed.has(node))];
  if (faults.length > 0) return faults;
  bypassIdentities(main);
  pruneFunctions(main);
  for (const body of bodiesOf(main)) {
    // A node knows of only one result that it is, and a function may free a result that is an argument.
    if (body !== main) body.results = body.results.map((edge) => op("Identity", edge));
    for (const node of nodesOf(body)) restoreDefaults(node);
  }
  return [];
}
