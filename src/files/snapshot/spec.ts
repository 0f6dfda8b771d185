import { StructuredValue, type TypeSpecProto, TypeSpecProto_TypeSpecClass } from "../../messages/model/struct.ts";
import { refuseOption } from "../../options/options.ts";
import { storedDType } from "../../tensor/content.ts";
import { findDType, type TensorSpec } from "../../tensor/dtypes.ts";
import { isShape, MAX_RANK, partialShapeOf, shapeToProto } from "../../tensor/shape.ts";
import { compareUtf8 } from "../../wire/bytes.ts";
import type { DepthOptions, Init } from "../../wire/types.ts";
import { FileError } from "../file-error.ts";
import { componentSpecs, type ElementSpec, flatSpec } from "./element.ts";

const NONE_SPEC = "tf.NoneTensorSpec";

type Kind = NonNullable<StructuredValue["kind"]>;

function expectCase<Name extends Kind["case"]>(
  value: StructuredValue | undefined,
  name: Name,
): Extract<Kind, { case: Name }>["value"] {
  if (value?.kind?.case === name) return value.kind.value as never;
  throw new FileError("BAD_FORMAT", `expected a ${name} in the element spec, found ${value?.kind?.case ?? "nothing"}`);
}

function isRaggedRank(rank: number): boolean {
  return Number.isSafeInteger(rank) && rank <= MAX_RANK;
}

/** A spec as a file stores it. */
export interface StoredSpec {
  spec: ElementSpec;
  /** It has a class that we do not know, such as an `ExtensionType`, which stands as the tensors in it. */
  isGuessed: boolean;
}

type Reading = Pick<StoredSpec, "isGuessed">;

/** The specs that the state of an unknown class holds, among its other values. */
function specsWithin(proto: StructuredValue | undefined, reading: Reading): ElementSpec[] {
  const kind = proto?.kind;
  const within = (values: (StructuredValue | undefined)[]): ElementSpec[] =>
    values.flatMap((value) => specsWithin(value, reading));
  if (kind?.case === "tupleValue" || kind?.case === "listValue") return within(kind.value.values);
  if (kind?.case === "namedTupleValue") return within(kind.value.values.map(({ value }) => value));
  if (kind?.case === "dictValue")
    return within([...kind.value.fields].sort(([a], [b]) => compareUtf8(a, b)).map(([, value]) => value));
  return kind?.case.endsWith("SpecValue") ? [fromProto(proto, reading)] : [];
}

function fromTypeSpec({ typeSpecClass, typeSpecClassName, typeState }: TypeSpecProto, reading: Reading): ElementSpec {
  if (typeSpecClassName === NONE_SPEC) return { kind: "none" };
  const classes = TypeSpecProto_TypeSpecClass;
  if (typeSpecClass === classes.DATA_DATASET_SPEC || typeSpecClassName === "DatasetSpec") {
    throw new FileError(
      "UNSUPPORTED",
      `expected tensors, found a ${typeSpecClassName || "DatasetSpec"}, which TensorFlow cannot read either`,
    );
  }
  const known: number[] = [classes.SPARSE_TENSOR_SPEC, classes.RAGGED_TENSOR_SPEC, classes.OPTIONAL_SPEC];
  if (!known.includes(typeSpecClass)) {
    reading.isGuessed = true;
    return flatSpec(
      specsWithin(typeState, reading)
        .flatMap(componentSpecs)
        .map(({ dtype }) => dtype),
    );
  }
  const state = expectCase(typeState, "tupleValue").values;
  const values = (): TensorSpec => ({
    dtype: storedDType(expectCase(state[1], "tensorDtypeValue")).dtype,
    shape: partialShapeOf(expectCase(state[0], "tensorShapeValue")),
  });
  switch (typeSpecClass) {
    case TypeSpecProto_TypeSpecClass.SPARSE_TENSOR_SPEC:
      return { kind: "sparse", ...values() };
    case TypeSpecProto_TypeSpecClass.RAGGED_TENSOR_SPEC: {
      const rowSplitsDtype =
        storedDType(expectCase(state[3], "tensorDtypeValue")).dtype === "int32" ? "int32" : "int64";
      const raggedRank = Number(expectCase(state[2], "int64Value"));
      if (!isRaggedRank(raggedRank)) {
        throw new FileError("BAD_FORMAT", `expected a ragged rank of at most ${MAX_RANK}, found ${raggedRank}`);
      }
      return { kind: "ragged", ...values(), raggedRank, rowSplitsDtype };
    }
    default:
      return { kind: "optional", value: fromProto(state[0], reading) };
  }
}

function fromProto(proto: StructuredValue | undefined, reading: Reading): ElementSpec {
  const inner = (value: StructuredValue | undefined): ElementSpec => fromProto(value, reading);
  const kind = proto?.kind;
  switch (kind?.case) {
    case "noneValue":
      return { kind: "none" };
    case "tensorSpecValue":
    case "boundedTensorSpecValue":
      return { kind: "tensor", dtype: storedDType(kind.value.dtype).dtype, shape: partialShapeOf(kind.value.shape) };
    case "tupleValue":
    case "listValue":
      return { kind: "tuple", items: kind.value.values.map(inner) };
    case "dictValue":
      return { kind: "dict", fields: new Map([...kind.value.fields].map(([key, value]) => [key, inner(value)])) };
    case "namedTupleValue":
      return {
        kind: "namedtuple",
        name: kind.value.name,
        fields: new Map(kind.value.values.map(({ key, value }) => [key, inner(value)])),
      };
    default:
      return fromTypeSpec(expectCase(proto, "typeSpecValue"), reading);
  }
}

export function decodeSpec(bytes: Uint8Array, options?: DepthOptions): StoredSpec {
  const reading = { isGuessed: false };
  const spec = fromProto(StructuredValue.decode(bytes, { maxDepth: options?.maxDepth }), reading);
  return { spec, ...reading };
}

function dataTypeOf(dtype: TensorSpec["dtype"]): number {
  return findDType(dtype)?.dataType ?? refuseOption("elementSpec", 'a dtype such as "float32"', dtype);
}

function shapeProtoOf({ shape }: TensorSpec): ReturnType<typeof shapeToProto> {
  return isShape(shape ?? [], -1) ? shapeToProto(shape) : refuseOption("elementSpec", "a shape", shape);
}

function typeSpec(
  typeSpecClass: number,
  typeSpecClassName: string,
  numFlatComponents: number,
  values: Init<StructuredValue>[],
): Init<StructuredValue> {
  const typeState = { kind: { case: "tupleValue", value: { values } } } as const;
  return { kind: { case: "typeSpecValue", value: { typeSpecClass, typeSpecClassName, numFlatComponents, typeState } } };
}

function valuesState(spec: TensorSpec): Init<StructuredValue>[] {
  return [
    { kind: { case: "tensorShapeValue", value: shapeProtoOf(spec) } },
    { kind: { case: "tensorDtypeValue", value: dataTypeOf(spec.dtype) } },
  ];
}

function toProto(spec: ElementSpec): Init<StructuredValue> {
  const classes = TypeSpecProto_TypeSpecClass;
  switch (spec?.kind) {
    case "tensor":
      return { kind: { case: "tensorSpecValue", value: { shape: shapeProtoOf(spec), dtype: dataTypeOf(spec.dtype) } } };
    case "sparse":
      return typeSpec(classes.SPARSE_TENSOR_SPEC, "SparseTensorSpec", 3, valuesState(spec));
    case "ragged":
      if (!isRaggedRank(spec.raggedRank)) refuseOption("elementSpec", "a raggedRank such as 1", spec.raggedRank);
      if (!["int32", "int64"].includes(spec.rowSplitsDtype)) {
        refuseOption("elementSpec", "the rowSplitsDtype int32 or int64", spec.rowSplitsDtype);
      }
      return typeSpec(classes.RAGGED_TENSOR_SPEC, "RaggedTensorSpec", Math.max(spec.raggedRank, 0) + 1, [
        ...valuesState(spec),
        { kind: { case: "int64Value", value: spec.raggedRank } },
        { kind: { case: "tensorDtypeValue", value: dataTypeOf(spec.rowSplitsDtype) } },
      ]);
    case "optional":
      return typeSpec(classes.OPTIONAL_SPEC, "OptionalSpec", 1, [toProto(spec.value)]);
    case "none":
      return typeSpec(classes.REGISTERED_TYPE_SPEC, NONE_SPEC, 0, []);
    case "tuple":
      return { kind: { case: "tupleValue", value: { values: spec.items.map(toProto) } } };
    case "dict": {
      const fields = new Map([...spec.fields].map(([key, value]) => [key, toProto(value)]));
      return { kind: { case: "dictValue", value: { fields } } };
    }
    case "namedtuple": {
      const values = [...spec.fields].map(([key, value]) => ({ key, value: toProto(value) }));
      return { kind: { case: "namedTupleValue", value: { name: spec.name, values } } };
    }
    default:
      return refuseOption("elementSpec", 'a spec with a kind such as "tensor"', spec);
  }
}

export function encodeSpec(spec: ElementSpec): Uint8Array {
  return StructuredValue.encode(StructuredValue.create(toProto(spec)), { deterministic: true });
}

/** A spec that a caller gave. Throws `EncodeError` if it is none. */
export function checkedSpec(spec: unknown): ElementSpec {
  toProto(spec as ElementSpec);
  return spec as ElementSpec;
}

/** The `dtype` list of a snapshot's metadata. */
export function storedDataTypes(spec: ElementSpec): number[] {
  return componentSpecs(spec).map(({ dtype }) => dataTypeOf(dtype));
}
