import type { Example, SequenceExample } from "../messages/example/example.ts";
import type { Feature, Features } from "../messages/example/feature.ts";
import { unknownFields } from "../reflect/unknown-fields.ts";
import { DecodeError, EncodeError, refuseValue, show } from "../wire/errors.ts";
import { isPlainObject } from "../wire/kinds.ts";
import {
  type FeatureData,
  type FeatureDType,
  type FeatureInput,
  featureData,
  featureFrom,
  KIND_DTYPES,
} from "./feature-values.ts";

/** A feature that is `undefined` is left out. */
export type ExampleInput = Readonly<Record<string, FeatureInput | undefined>>;

export interface SequenceExampleInput {
  context?: ExampleInput;
  /** For each name, a feature at every step. */
  featureLists?: Readonly<Record<string, readonly FeatureInput[] | undefined>>;
}

export interface ExampleOptions {
  /** Dtypes by feature name. Without one, a `number` is float32, and a `bigint` or a boolean is int64. */
  dtypes?: Readonly<Record<string, FeatureDType>>;
}

function convertEach<From, To>(
  values: Readonly<Record<string, From | undefined>>,
  options: ExampleOptions | undefined,
  owner: string,
  convert: (value: From, dtype: FeatureDType | undefined, path: () => string) => To,
): Map<string, To> {
  if (!isPlainObject(values)) refuseValue(owner, "an object of features", values);
  const dtypes = options?.dtypes ?? {};
  const converted = new Map<string, To>();
  for (const [name, value] of Object.entries(values)) {
    const dtype = Object.hasOwn(dtypes, name) ? dtypes[name] : undefined;
    const path = (): string => `${owner}[${show(name)}]`;
    if (value !== undefined) converted.set(name, convert(value as From, dtype, path));
  }
  return converted;
}

function stepsFrom(
  steps: readonly FeatureInput[],
  dtype: FeatureDType | undefined,
  path: () => string,
): { feature: Feature[] } {
  if (!Array.isArray(steps)) refuseValue(path(), "an array of steps", steps);
  const feature = steps.map((step, index) => featureFrom(step, dtype, () => `${path()}[${index}]`));
  const [kind, other] = new Set(feature.flatMap((step) => step.kind?.case ?? []));
  if (other) {
    const reason = `expected ${KIND_DTYPES[kind]} at every step, found ${KIND_DTYPES[other]}`;
    throw new EncodeError("BAD_VALUE", reason, path());
  }
  return { feature: feature.map((step) => (step.kind ? step : featureFrom([], kind && KIND_DTYPES[kind], path))) };
}

function valuesOf(features: Features | undefined): Record<string, FeatureData> {
  return Object.fromEntries(Array.from(features?.feature ?? [], ([name, feature]) => [name, featureData(feature)]));
}

/** Makes an Example from a flat object. Throws `EncodeError`, naming the feature. */
export function exampleFrom(values: ExampleInput, options?: ExampleOptions): Example {
  return { features: { feature: convertEach(values, options, "Example", featureFrom) } };
}

/** An Example's lists by name. A feature with no kind is `[]`. */
export function exampleValues(example: Example): Record<string, FeatureData> {
  if (example.$unknown && unknownFields(example).some(({ number, wireType }) => number === 2 && wireType === "len")) {
    const reason = "expected an Example, found feature lists: decode it as a SequenceExample";
    throw new DecodeError("BAD_VALUE", reason, "Example");
  }
  return valuesOf(example.features);
}

/** Makes a SequenceExample, by the rules of `exampleFrom`. */
export function sequenceExampleFrom(
  { context = {}, featureLists = {}, ...rest }: SequenceExampleInput,
  options?: ExampleOptions,
): SequenceExample {
  // Features given at the top, as `exampleFrom` takes them, would be lost.
  const [stray] = Object.keys(rest);
  if (stray) refuseValue("SequenceExample", "context or featureLists", stray);
  return {
    context: { feature: convertEach(context, options, "SequenceExample.context", featureFrom) },
    featureLists: { featureList: convertEach(featureLists, options, "SequenceExample.featureLists", stepsFrom) },
  };
}

/** A SequenceExample's context, and each sequence's lists step by step. */
export function sequenceExampleValues(example: SequenceExample): {
  context: Record<string, FeatureData>;
  featureLists: Record<string, FeatureData[]>;
} {
  const lists = [...(example.featureLists?.featureList ?? [])];
  const featureLists = Object.fromEntries(lists.map(([name, { feature }]) => [name, feature.map(featureData)]));
  return { context: valuesOf(example.context), featureLists };
}
