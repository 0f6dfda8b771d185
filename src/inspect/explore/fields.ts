// A record or a dataset's element as named values: the columns of a table of them.

import {
  childrenOf,
  type Element,
  type ElementSpec,
  type OptionalElement,
  type RaggedTensor,
  type SparseTensor,
} from "../../files/snapshot/element.ts";
import { Example, type Feature, type Features, SequenceExample, TensorProto } from "../../messages/index.ts";
import { ExampleListWithContext } from "../../messages/serving/index.ts";
import { limitsOf } from "../../options/limits.ts";
import type { Tensor } from "../../tensor/dtypes.ts";
import { featureData, KIND_DTYPES } from "../../tensor/feature-values.ts";
import { tensorFromProto } from "../../tensor/tensor-proto.ts";
import type { Context } from "../context.ts";
import type { Decoded } from "../messages/fields.ts";
import { isOf } from "../messages/types.ts";
import { BOXED_FEATURES, boxesIn } from "./images.ts";
import { sliceNodes, tensorNode } from "./nodes.ts";
import { listNode, listType, type Nodes, type TreeNode } from "./tree.ts";

function byName<T>(map: ReadonlyMap<string, T> | undefined): [string, T][] {
  return [...(map ?? [])].sort(([a], [b]) => (a < b ? -1 : 1));
}

/** A feature of one value is that value. */
function featureNode(name: string, feature: Feature, context: Context): TreeNode {
  if (!feature.kind) return { name, form: "list" };
  const data = featureData(feature);
  const tensor = { dtype: KIND_DTYPES[feature.kind.case], shape: data.length === 1 ? [] : [data.length], data };
  return tensorNode(name, tensor as Tensor, context);
}

function featureNodes(features: Features | undefined, context: Context): TreeNode[] {
  const entries = byName(features?.feature);
  const nodes = entries.map(([name, feature]) => featureNode(name, feature, context));
  const images = nodes.filter(({ image }) => image);
  const boxed = images.find(({ name }) => BOXED_FEATURES.includes(name)) ?? images[0];
  if (boxed?.image) boxed.image.boxes = boxesIn(new Map(entries.map(([name, each]) => [name, featureData(each)])));
  return nodes;
}

function stepsNode(name: string, steps: readonly Feature[], context: Context): TreeNode {
  const list = listNode(name, listType("step", steps.length), steps.length, (step, at) =>
    featureNode(step, steps[at], context),
  );
  return { ...list, image: list.children?.().at(0)?.image };
}

/** The features of an Example and its like, or a tensor's values. Undefined for a message that has no plainer form. */
export function plainNodes(decoded: Pick<Decoded, "codec" | "message">, context: Context): TreeNode[] | undefined {
  if (isOf(Example, decoded)) return featureNodes(decoded.message.features, context);
  if (isOf(SequenceExample, decoded)) {
    const lists = byName(decoded.message.featureLists?.featureList);
    return [
      ...featureNodes(decoded.message.context, context),
      ...lists.map(([name, { feature }]) => stepsNode(name, feature, context)),
    ];
  }
  if (isOf(ExampleListWithContext, decoded)) {
    const { examples, context: shared } = decoded.message;
    const list = listNode("examples", listType("Example", examples.length), examples.length, (name, at) => ({
      name,
      form: "fields",
      children: () => featureNodes(examples[at].features, context),
    }));
    return [...featureNodes(shared?.features, context), list];
  }
  if (!isOf(TensorProto, decoded)) return undefined;
  return [tensorNode("tensor", tensorFromProto(decoded.message, limitsOf(context.limits)), context)];
}

/** A leaf of an element. `None` has no `values`. */
export interface ElementPart {
  name: string;
  values?: Tensor;
  ragged?: RaggedTensor;
  sparse?: SparseTensor;
}

/** The leaves of an element, named by the keys and positions that lead to them, such as `inputs/0`. A missing optional has none. */
export function elementParts(element: Element, spec: ElementSpec, path: (string | number)[] = []): ElementPart[] {
  const name = path.length > 0 ? path.join("/") : "element";
  const children = childrenOf(spec);
  if (children) {
    const parts = element as Record<string | number, Element>;
    return children.flatMap(([key, child]) => elementParts(parts[key], child, [...path, key]));
  }
  if (spec.kind === "optional") {
    const { value } = element as OptionalElement;
    return value === undefined ? [] : elementParts(value, spec.value, path);
  }
  if (spec.kind === "none") return [{ name }];
  if (spec.kind === "sparse")
    return [{ name, values: (element as SparseTensor).values, sparse: element as SparseTensor }];
  const ragged = spec.kind === "ragged" && spec.raggedRank > 0 ? (element as RaggedTensor) : undefined;
  return [{ name, values: ragged?.values ?? (element as Tensor), ragged }];
}

/** The bytes of all values. */
export function sizeOfParts(parts: readonly ElementPart[]): number {
  const arrays = parts.flatMap(({ values }): unknown => values?.data ?? []);
  return arrays.reduce((sum: number, data) => sum + (ArrayBuffer.isView(data) ? data.byteLength : 0), 0);
}

function raggedNode(name: string, { values, rowSplits }: RaggedTensor, context: Context): TreeNode {
  const slice = sliceNodes(values, context);
  function row(label: string, level: number, index: number): TreeNode {
    if (level === rowSplits.length) return slice(label, 1, index);
    const [start, end] = [index, index + 1].map((at) => Number(rowSplits[level].data[at]));
    return listNode(label, undefined, end - start, (item, at) => row(item, level + 1, start + at));
  }
  return listNode(name, `ragged ${values.dtype}`, rowSplits[0].data.length - 1, (item, at) => row(item, 0, at));
}

/** One leaf of an element. */
export function partNode({ name, values, ragged, sparse }: ElementPart, context: Context): TreeNode {
  if (!values) return { name, form: "other", text: "None" };
  if (ragged) return raggedNode(name, ragged, context);
  if (!sparse) return tensorNode(name, values, context);
  const tensors = Object.entries({ indices: sparse.indices, values, dense_shape: sparse.denseShape });
  const children = (): Nodes => tensors.map(([key, tensor]) => tensorNode(key, tensor, context));
  return { name, type: `sparse ${values.dtype}`, form: "fields", children };
}
