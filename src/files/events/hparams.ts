// TensorBoard keeps a run's hyperparameters in the metadata of a summary that has no data.

import { HParamsPluginData } from "../../messages/hparams/plugin-data.ts";
import type { Summary_Value } from "../../messages/summary/summary.ts";
import { tensorToProto } from "../../tensor/tensor-proto.ts";
import { refuseValue } from "../../wire/errors.ts";
import { member } from "../../wire/fields.ts";
import type { DepthOptions, Init, JsonValue } from "../../wire/types.ts";
import type { Value } from "../../wkt/struct.ts";
import { entriesOf, type Named } from "../collections.ts";

/** The value of a hyperparameter. */
export type HParam = number | string | boolean;

const PLUGIN = "hparams";
export const HPARAMS_TAG = "_hparams_/session_start_info";

function plainValue({ kind }: Value): JsonValue {
  if (kind === undefined || kind.case === "nullValue") return null;
  if (kind.case === "listValue") return kind.value.values.map(plainValue);
  if (kind.case !== "structValue") return kind.value;
  return Object.fromEntries(Array.from(kind.value.fields, ([name, value]) => [name, plainValue(value)]));
}

/** The hyperparameters in the order of their names, if the value holds them. A list or an object becomes JSON text. */
export function hparamsIn({ metadata }: Summary_Value, { maxDepth }: DepthOptions): Map<string, HParam> | undefined {
  if (metadata?.pluginData?.pluginName !== PLUGIN) return undefined;
  const start = member(HParamsPluginData.decode(metadata.pluginData.content, { maxDepth }).data, "sessionStartInfo");
  if (!start) return undefined;
  const hparams = new Map<string, HParam>();
  for (const [name, value] of [...start.hparams].sort(([a], [b]) => (a < b ? -1 : 1))) {
    const plain = plainValue(value);
    hparams.set(name, typeof plain === "object" ? JSON.stringify(plain) : plain);
  }
  return hparams;
}

function storedValue(name: string, value: HParam): Init<Value> {
  if (typeof value === "number") return { kind: { case: "numberValue", value } };
  if (typeof value === "string") return { kind: { case: "stringValue", value } };
  if (typeof value === "boolean") return { kind: { case: "boolValue", value } };
  return refuseValue(`hparams.${name}`, "a number, a string, true or false", value);
}

/** It names no group, so that each run gets a row of its own in TensorBoard's table. */
export function hparamsSummary(values: Named<HParam>, startTimeSecs: number): Init<Summary_Value> {
  const hparams = new Map(
    Array.from(entriesOf(values, "hparams"), ([name, value]) => [name, storedValue(name, value)]),
  );
  const data = HParamsPluginData.create({ data: { case: "sessionStartInfo", value: { hparams, startTimeSecs } } });
  return {
    metadata: { pluginData: { pluginName: PLUGIN, content: HParamsPluginData.encode(data) } },
    value: { case: "tensor", value: tensorToProto({ dtype: "float32", shape: [0], data: new Float32Array(0) }) },
  };
}
