import { NodeDef } from "../messages/graph/node-def.ts";
import { findDType, type TensorSpec } from "../tensor/dtypes.ts";
import { isShape, shapeToProto } from "../tensor/shape.ts";
import { decodeUtf8 } from "../wire/bytes.ts";
import { DecodeError, type EncodeError, mismatch, refuseValue, show } from "../wire/errors.ts";
import { snakeCase } from "../wire/fields.ts";
import { attrOf } from "./attrs.ts";
import {
  DEFAULT_SETTINGS,
  type SnapshotDatasetOptions,
  type SnapshotDatasetSettings,
  snapshotDatasetSettings,
} from "./snapshot-dataset-options.ts";

const OP = "SnapshotDataset";

/** Where a `SnapshotDataset` node stands in its graph. */
export interface SnapshotDatasetWiring {
  /** The node's own name. */
  name: string;
  /** The node that gives the input dataset. */
  inputDataset: string;
  /** The node that gives the snapshot's directory, as a scalar string. */
  path: string;
  /** The flattened components of each element. */
  components: readonly TensorSpec[];
}

/** Makes a `SnapshotDataset` node with all its attributes. Throws `EncodeError` for what the op would refuse. */
export function snapshotDatasetNode(wiring: SnapshotDatasetWiring, options: SnapshotDatasetOptions = {}): NodeDef {
  const { name, inputDataset, path, components } = wiring;
  const isValid = (spec: TensorSpec): boolean => !!findDType(spec?.dtype) && isShape(spec.shape ?? [], -1);
  if (!Array.isArray(components) || components.length === 0 || !components.every(isValid)) {
    refuseValue("components", "one or more of { dtype, shape }", components);
  }
  if (!name) refuseValue("name", "the node's name", name);
  const type = components.map(({ dtype }) => findDType(dtype)?.dataType as number);
  const settings = Object.entries(snapshotDatasetSettings(options));
  return NodeDef.create({
    name,
    op: OP,
    input: [inputDataset, path],
    attr: {
      output_types: { value: { case: "list", value: { type } } },
      output_shapes: { value: { case: "list", value: { shape: components.map(({ shape }) => shapeToProto(shape)) } } },
      ...Object.fromEntries(settings.map(([option, value]) => [snakeCase(option), attrOf(value)])),
    },
  });
}

/**
 * All 14 options of a `SnapshotDataset` node, with defaults for attributes that were stripped. Throws `DecodeError`.
 */
export function snapshotDatasetOptions(node: NodeDef): SnapshotDatasetSettings {
  if (node.op !== OP) throw new DecodeError("BAD_VALUE", mismatch(show(OP), node.op), "NodeDef.op");
  const pathOf = (option: string): string => `NodeDef.attr[${show(snakeCase(option))}]`;
  const options = Object.entries(DEFAULT_SETTINGS).map(([option, fallback]) => {
    const attr = node.attr.get(snakeCase(option))?.value;
    const wanted = attrOf(fallback).value?.case;
    if (attr && attr.case !== wanted) {
      throw new DecodeError("BAD_VALUE", `expected ${wanted}, found ${attr.case}`, pathOf(option));
    }
    return [option, attr?.case === "s" ? (decodeUtf8(attr.value) ?? attr.value) : attr?.value];
  });
  try {
    return snapshotDatasetSettings(Object.fromEntries(options));
  } catch (error) {
    const { reason, path } = error as EncodeError;
    throw new DecodeError("BAD_VALUE", reason, pathOf(path.replace("options.", "")));
  }
}
