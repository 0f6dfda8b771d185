import type { Example, SequenceExample } from "../messages/example/example.ts";
import type { Feature } from "../messages/example/feature.ts";
import { checkedOnUse, checkKeys, parseOptions, refuseOption } from "../options/options.ts";
import { unknownFields } from "../reflect/unknown-fields.ts";
import { DecodeError, EncodeError, refuseValue, show } from "../wire/errors.ts";
import { isPlainObject } from "../wire/kinds.ts";
import { checkDecoded, unlessIndex } from "./arguments.ts";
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

/** What `sequenceExampleFrom` takes. */
export interface SequenceExampleInput {
  context?: ExampleInput;
  /** For each name, a feature at every step. */
  featureLists?: Readonly<Record<string, readonly FeatureInput[] | undefined>>;
}

/** `Name` is the names of the features, so that a misspelt one does not compile. */
export interface ExampleOptions<Name extends PropertyKey = string> {
  /** Dtypes by feature name. Without one, a `number` is float32, and a `bigint` or a boolean is int64. */
  dtypes?: Readonly<Partial<Record<Name, FeatureDType>>>;
}

type ByName<Name extends PropertyKey, Value> = { readonly [Key in Name]?: Value | undefined };

/** `NoInfer`, spelled for TypeScript before 5.4: the features settle the names, and `dtypes` adds none. */
type Settled<Name> = [Name][Name extends unknown ? 0 : never];

type DTypes = Readonly<Record<string, FeatureDType | undefined>>;

function dtypesIn(options: { dtypes?: DTypes } | undefined): DTypes {
  const { dtypes = {} } = parseOptions(unlessIndex(options), { dtypes: checkedOnUse<DTypes>() });
  return isPlainObject(dtypes) ? dtypes : refuseOption("dtypes", "an object of dtypes by feature name", dtypes);
}

function convertEach<From, To>(
  values: Readonly<Record<string, From | undefined>>,
  dtypes: DTypes,
  owner: string,
  convert: (value: From, dtype: FeatureDType | undefined, path: () => string) => To,
): Map<string, To> {
  if (!isPlainObject(values)) refuseValue(owner, "an object of features", values);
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

function valuesOf(features: Iterable<[string, Feature]>): Record<string, FeatureData> {
  return Object.fromEntries(Array.from(features, ([name, feature]) => [name, featureData(feature)]));
}

/** Makes an Example from a flat object. Throws `EncodeError`, naming the feature. */
export function exampleFrom<Name extends PropertyKey>(
  values: ByName<Name, FeatureInput>,
  options?: ExampleOptions<Settled<Name>>,
): Example {
  return {
    features: {
      feature: convertEach(values as ExampleInput, dtypesIn(options as ExampleOptions), "Example", featureFrom),
    },
  };
}

/** The features of a message that is no SequenceExample in disguise. */
export function featuresOf(example: Example): Iterable<[string, Feature]> {
  if (example.$unknown && unknownFields(example).some(({ number, wireType }) => number === 2 && wireType === "len")) {
    const reason = "expected an Example, found feature lists: decode it as a SequenceExample";
    throw new DecodeError("BAD_VALUE", reason, "Example");
  }
  return example.features?.feature ?? [];
}

/** An Example's lists by name. A feature with no kind is `[]`. */
export function exampleValues(example: Example): Record<string, FeatureData> {
  checkDecoded(example, "Example");
  if ("featureLists" in example || "context" in example) {
    throw new EncodeError(
      "BAD_VALUE",
      "expected an Example, found a SequenceExample: pass it to sequenceExampleValues",
      "Example",
    );
  }
  return valuesOf(featuresOf(example));
}

/** Makes a SequenceExample, by the rules of `exampleFrom`. */
export function sequenceExampleFrom<ContextName extends PropertyKey = never, ListName extends PropertyKey = never>(
  input: { context?: ByName<ContextName, FeatureInput>; featureLists?: ByName<ListName, readonly FeatureInput[]> },
  options?: ExampleOptions<Settled<ContextName | ListName>>,
): SequenceExample {
  // Features given at the top, as `exampleFrom` takes them, would be lost.
  checkKeys(input, "SequenceExample", ["context", "featureLists"]);
  const { context = {}, featureLists = {} } = input as SequenceExampleInput;
  const dtypes = dtypesIn(options as ExampleOptions);
  return {
    context: { feature: convertEach(context, dtypes, "SequenceExample.context", featureFrom) },
    featureLists: { featureList: convertEach(featureLists, dtypes, "SequenceExample.featureLists", stepsFrom) },
  };
}

/** A SequenceExample's context, and each sequence's lists step by step. */
export function sequenceExampleValues(example: SequenceExample): {
  context: Record<string, FeatureData>;
  featureLists: Record<string, FeatureData[]>;
} {
  checkDecoded(example, "SequenceExample");
  if ("features" in example) {
    throw new EncodeError(
      "BAD_VALUE",
      "expected a SequenceExample, found an Example: pass it to exampleValues",
      "SequenceExample",
    );
  }
  const lists = [...(example.featureLists?.featureList ?? [])];
  const featureLists = Object.fromEntries(lists.map(([name, { feature }]) => [name, feature.map(featureData)]));
  return { context: valuesOf(example.context?.feature ?? []), featureLists };
}
