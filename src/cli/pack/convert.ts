// The second pass: values as features of the chosen dtypes.

import { FileError } from "../../files/file-error.ts";
import { Example, type Feature, SequenceExample } from "../../messages/index.ts";
import { numberText, shortestFloat } from "../../reflect/numbers.ts";
import { type FeatureDType, spoilsInFloat32 } from "../../tensor/feature-values.ts";
import { show } from "../../wire/errors.ts";
import { encodeUtf8 } from "../../wire/utf8.ts";
import { booleanIn, doubleOf, int64Of, isId, numberIn, survivesFloat32 } from "./numbers.ts";
import { badRow, type Field, type Row, type Table, type Value } from "./rows.ts";
import { dtypeFlag, type Inference } from "./survey.ts";

/** Past this, float32 no longer holds every whole number. */
const WHOLE_FLOATS = 2 ** 24;

/** Who settled a dtype. Only `--dtype` is leave to change a value. */
export type Chooser = "values" | "--like" | "--dtype";

/** Makes the features of one column. */
export class Converter {
  readonly dtype: FeatureDType | undefined;
  readonly reason: string | undefined;
  readonly chosenBy: Chooser;
  /** How many numbers lost their last digits. */
  rounded = 0;
  firstRounded: string | undefined;
  readonly #decimal: Table["decimal"];

  constructor({ dtype, reason }: Inference, chosenBy: Chooser, decimal: Table["decimal"]) {
    this.dtype = dtype;
    this.reason = reason;
    this.chosenBy = chosenBy;
    this.#decimal = decimal;
  }

  /** Undefined for a cell of spaces among numbers. */
  feature(field: Field): Feature | undefined {
    const { values } = field;
    if (this.dtype === undefined) return { kind: undefined };
    if (this.dtype === "string") {
      const value = values.map((each) => (each.is === "bytes" ? each.bytes : encodeUtf8(each.text)));
      return { kind: { case: "bytesList", value: { value } } };
    }
    if (values[0]?.is === "cell" && values[0].text.trim() === "") return undefined;
    if (this.dtype === "int64") {
      const value = new BigInt64Array(values.length);
      for (const [at, each] of values.entries()) value[at] = this.#int64(each, field);
      return { kind: { case: "int64List", value: { value } } };
    }
    const value = new Float32Array(values.length);
    for (const [at, each] of values.entries()) value[at] = this.#float(each, field);
    return { kind: { case: "floatList", value: { value } } };
  }

  #number(value: Value, field: Field): string {
    const number = numberIn(value, this.#decimal) ?? String(Number(booleanIn(value) ?? this.#refuse(value, field)));
    if (this.chosenBy === "--dtype" || !isId(number)) return number;
    return this.#refuseChange(field, `${show(value.text)}, which would become ${Number(number)}`);
  }

  #int64(value: Value, field: Field): bigint {
    return int64Of(this.#number(value, field)) ?? this.#refuse(value, field);
  }

  #float(value: Value, field: Field): number {
    const number = this.#number(value, field);
    const double = doubleOf(number);
    // The digits that `cat` prints for a large float are no id, though they look like one.
    const mayBeId = this.chosenBy === "values" && spoilsInFloat32(double);
    if (!mayBeId && survivesFloat32(number, double)) return double;
    const float = Math.fround(double);
    if (!Number.isFinite(float)) this.#refuse(value, field);
    if (this.chosenBy !== "--dtype" && (float === 0 || Math.abs(double) > WHOLE_FLOATS)) {
      this.#refuseChange(field, `${show(value.text)}, which would become ${numberText(float)}`);
    }
    this.rounded++;
    this.firstRounded ??= `${number} on line ${field.line} became ${numberText(shortestFloat(float))}`;
    return float;
  }

  #refuse({ is, text }: Value, field: Field): never {
    const found = is === "bytes" ? "bytes" : show(text);
    throw badRow(field, `expected ${this.dtype}${this.chosenBy === "--like" ? " as in --like" : ""}, found ${found}`);
  }

  #refuseChange(field: Field, found: string): never {
    const [keep, allow] = [dtypeFlag(field.name, "string"), dtypeFlag(field.name, this.dtype as FeatureDType)];
    throw badRow(
      field,
      `expected a number that ${this.dtype} keeps, found ${found} (${keep} keeps it; ${allow} allows that)`,
    );
  }
}

export interface Converters {
  features: Map<string, Converter>;
  featureLists: Map<string, Converter>;
}

function featureOf(field: Field, converters: Map<string, Converter>): Feature | undefined {
  const converter = converters.get(field.name);
  if (converter) return converter.feature(field);
  throw new FileError("CHANGED", `line ${field.line}: expected the same rows as at first, found ${show(field.name)}`);
}

export function recordOf({ fields, lists }: Row, converters: Converters): Uint8Array {
  const feature = new Map<string, Feature>();
  for (const field of fields) {
    const made = featureOf(field, converters.features);
    if (made) feature.set(field.name, made);
  }
  if (!lists) return Example.encode({ features: { feature } });
  const stepsOf = (steps: Field[]) => ({
    feature: steps.flatMap((step) => featureOf(step, converters.featureLists) ?? []),
  });
  const featureList = new Map(Array.from(lists, ([name, steps]) => [name, stepsOf(steps)]));
  return SequenceExample.encode({ context: { feature }, featureLists: { featureList } });
}
