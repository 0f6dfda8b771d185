// The one table of what TensorFlow.js 4.22 can be given. An op, dtype or attribute that is not here is refused.

import { DataType } from "../../messages/tensor/types.ts";
import type { DType } from "../../tensor/dtypes.ts";
import { floatAttr, type PlainAttr, shapeAttr, typeAttr } from "../attrs.ts";

/** What is known of an op. */
export interface Op {
  /** Whether TensorFlow.js has it. If not, it is rewritten; one that it has may be too, in some of its forms. */
  isNative: boolean;
  /** The least number of its inputs. */
  inputs: number;
  /** The dtypes of its values. Those of indexes and sizes are not checked. */
  dtypes: readonly DType[];
  /** Its attributes, apart from dtypes that have no bearing, with TensorFlow's defaults. Undefined for none. */
  attrs?: Readonly<Record<string, PlainAttr | undefined>>;
  /** The attributes that must have their default. */
  fixed?: readonly string[];
  /** The names of its outputs, if it has several. */
  outputs?: readonly string[];
  /** How many of those TensorFlow.js gives, if not all. */
  gives?: number;
}

/** A name may end in the least number of inputs, as `Sub/2` does. Without, that is 1. */
type Row = [names: string, dtypes: readonly DType[], more?: Omit<Op, "isNative" | "inputs" | "dtypes">];

function listOps(): [native: Row[], rewritten: Row[]] {
  const float: DType[] = ["float32"];
  const numbers: DType[] = [...float, "int32", "int64"];
  // These would have to wrap or to round in arithmetic, so they can only be compared, or only be moved.
  const ordered: DType[] = [...numbers, "int8", "int16", "uint8", "uint16", "uint32", "uint64"];
  const movable: DType[] = [...ordered, "bool", "float16", "bfloat16", "float64"];
  const any: DType[] = [...movable, "string"];
  const passed: DType[] = [...any, "variant", "resource", "complex64"];
  const complex: DType[] = [...float, "complex64"];

  const none = undefined;
  const ones = [1, 1, 1, 1];
  const window = { strides: none, padding: none, data_format: "NHWC" };
  const conv = { ...window, dilations: ones, explicit_paddings: [] };
  const conv2d = { attrs: { ...conv, use_cudnn_on_gpu: true } };
  const conv3d = { attrs: { ...window, data_format: "NDHWC", dilations: [...ones, 1] } };
  const product = { adj_x: false, adj_y: false, grad_x: false, grad_y: false };
  const reduction = { attrs: { keep_dims: false } };
  const resize = { attrs: { align_corners: false, half_pixel_centers: false } };
  const list = { attrs: { N: none } };
  const indexed = { attrs: { bad_indices_policy: "" }, fixed: ["bad_indices_policy"] };
  const quantized = { num_bits: 8, narrow_range: false };
  const anyShape = shapeAttr(undefined);
  const statistics = ["y", "batch_mean", "batch_variance", "reserve_space_1", "reserve_space_2"];
  const batchNorm = {
    attrs: { epsilon: floatAttr(1e-4), exponential_avg_factor: floatAttr(1), data_format: "NHWC", is_training: true },
    gives: 1,
  };
  const masks = { begin_mask: 0, end_mask: 0, ellipsis_mask: 0, new_axis_mask: 0, shrink_axis_mask: 0 };

  const native: Row[] = [
    ["Placeholder/0", any, { attrs: { shape: anyShape } }],
    ["Const/0", any, { attrs: { value: none } }],
    ["Identity IdentityN/0 NoOp/0", passed],
    ["Switch/2", passed, { outputs: ["output_false", "output_true"] }],
    ["Merge", passed, { ...list, outputs: ["output", "value_index"], gives: 1 }],
    ["StatelessIf", passed, { attrs: { then_branch: none, else_branch: none, output_shapes: [] } }],
    ["StatelessWhile/0", passed, { attrs: { cond: none, body: none, output_shapes: [], parallel_iterations: 10 } }],
    ["Cast", movable, { attrs: { Truncate: false }, fixed: ["Truncate"] }],

    ["Acos Acosh Asin Asinh Atan Atan2/2 Atanh Cos Cosh Sin Sinh Tan Tanh Exp Expm1 Log Log1p Erf", float],
    ["Sqrt Rsqrt Reciprocal DivNoNan/2 IsFinite IsInf IsNan", float],
    // Python divides integers in float64. A quotient loses only its last digits, and none that rounding it would see.
    ["RealDiv/2 Ceil Floor Round", [...float, "float64"]],
    ["Elu Relu6 Selu Sigmoid Softplus Softmax LogSoftmax", float],
    ["LeakyRelu", float, { attrs: { alpha: floatAttr(0.2) } }],
    ["Abs Neg Sign Square Add/2 AddV2/2 Sub/2 Mul/2 Pow/2 SquaredDifference/2 FloorDiv/2 FloorMod/2", numbers],
    ["AddN", numbers, list],
    ["Relu Maximum/2 Minimum/2 Greater/2 GreaterEqual/2", ordered],
    ["Less/2 LessEqual/2 ArgMax/2 ArgMin/2 LowerBound/2 UpperBound/2", ordered],
    ["Equal/2 NotEqual/2", [...ordered, "bool", "string"], { attrs: { incompatible_shape_error: true } }],
    ["LogicalAnd/2 LogicalOr/2 LogicalNot", []],
    ["All/2 Any/2", [], reduction],
    ["Sum/2 Prod/2", numbers, reduction],
    ["Mean/2", [...float, "int32"], reduction],
    ["Max/2 Min/2", ordered, reduction],
    ["Cumsum/2 Cumprod/2", numbers, { attrs: { exclusive: false, reverse: false } }],
    ["MatMul/2", float, { attrs: { transpose_a: false, transpose_b: false, grad_a: false, grad_b: false } }],
    ["BatchMatMulV2/2", float, { attrs: product }],
    ["RFFT/2 ComplexAbs Real Imag", complex],

    ["Shape Size Rank", passed],
    ["Reshape/2 ExpandDims/2 Tile/2 Slice/3", any],
    ["Squeeze", any, { attrs: { squeeze_dims: [] } }],
    ["StridedSlice/4", any, { attrs: masks }],
    ["Concat/2 ConcatV2/2", any, list],
    ["Pack", any, { attrs: { N: none, axis: 0 } }],
    ["Gather/2", any, { attrs: { validate_indices: true } }],
    ["GatherV2/3", any, { attrs: { batch_dims: 0 } }],
    ["Transpose/2 ReverseV2/2 Pad/2 PadV2/3 BroadcastTo/2", movable],
    ["BroadcastArgs/2 Fill/2 ZerosLike OnesLike SelectV2/3", movable],
    ["SpaceToBatchND/3 BatchToSpaceND/3", movable],
    ["MirrorPad/2", movable, { attrs: { mode: none } }],
    ["Split/2 SplitV/3", movable, { attrs: { num_split: none } }],
    ["Unpack", movable, { attrs: { num: none, axis: 0 } }],
    ["GatherNd/2", any, indexed],
    ["TensorScatterUpdate/3", movable, indexed],
    ["ScatterNd/3", [...float, "int32"], indexed],
    ["Range/3", numbers, { attrs: { Tidx: typeAttr(DataType.DT_INT32) } }],
    ["Where", [...ordered, "bool"]],
    ["TopKV2/2", ordered, { attrs: { sorted: true }, outputs: ["values", "indices"] }],
    ["Unique", ordered, { outputs: ["y", "idx"] }],
    ["StringToHashBucketFast", [], { attrs: { num_buckets: none } }],

    ["BiasAdd/2", float, { attrs: { data_format: "NHWC" } }],
    ["Conv2D/2 Conv2DBackpropInput/3", float, conv2d],
    ["DepthwiseConv2dNative/2", float, { attrs: conv }],
    ["Conv3D/2", float, conv3d],
    ["Dilation2D/2", float, { attrs: { strides: none, rates: none, padding: none } }],
    ["AvgPool", float, { attrs: { ...window, ksize: none } }],
    ["MaxPool", float, { attrs: { ...window, ksize: none, explicit_paddings: [] } }],
    ["AvgPool3D MaxPool3D", float, { attrs: { ...window, ksize: none, data_format: "NDHWC" } }],
    ["FusedBatchNorm/5 FusedBatchNormV2/5", float, { ...batchNorm, outputs: statistics }],
    ["FusedBatchNormV3/5", float, { ...batchNorm, outputs: [...statistics, "reserve_space_3"] }],
    ["LRN", float, { attrs: { depth_radius: 5, bias: floatAttr(1), alpha: floatAttr(1), beta: floatAttr(0.5) } }],
    ["DepthToSpace", movable, { attrs: { block_size: none, data_format: "NHWC" } }],
    ["ResizeBilinear/2 ResizeNearestNeighbor/2", ordered, resize],
    [
      "CropAndResize/4",
      ordered,
      { attrs: { method: "bilinear", extrapolation_value: floatAttr(0) }, fixed: ["method"] },
    ],
    ["NonMaxSuppressionV2/4 NonMaxSuppressionV3/5", float],
    [
      "NonMaxSuppressionV4/5",
      float,
      { attrs: { pad_to_max_output_size: false }, outputs: ["selected_indices", "valid_outputs"] },
    ],
  ];

  const rewritten: Row[] = [
    ["StopGradient Snapshot", passed],
    ["PreventGradient", passed, { attrs: { message: "" } }],
    ["EnsureShape", passed, { attrs: { shape: none } }],
    ["If", passed, { attrs: { then_branch: none, else_branch: none, output_shapes: [] } }],
    ["Case StatelessCase", passed, { attrs: { branches: none, output_shapes: [] } }],
    ["While/0", passed, { attrs: { cond: none, body: none, output_shapes: [], parallel_iterations: 10 } }],

    ["Erfc Inv Rint Softsign MulNoNan/2 Xdivy/2 Xlogy/2 Xlog1py/2", float],
    ["Div/2 TruncateDiv/2 Mod/2 TruncateMod/2", numbers],
    ["ClipByValue/3", ordered],
    ["EuclideanNorm/2", float, reduction],
    ["BatchMatMul/2 BatchMatMulV3/2", float, { attrs: product }],
    ["Einsum", float, { attrs: { equation: none, N: none } }],
    ["FakeQuantWithMinMaxVars/3 FakeQuantWithMinMaxVarsPerChannel/3", float, { attrs: quantized }],
    ["FakeQuantWithMinMaxArgs", float, { attrs: { ...quantized, min: floatAttr(-6), max: floatAttr(6) } }],

    ["ShapeN", passed, list],
    ["Select/3 Roll/3 MatrixBandPart/3", movable],
    ["ReverseSequence/2", movable, { attrs: { seq_dim: none, batch_dim: 0 }, fixed: ["batch_dim"] }],
    ["UnsortedSegmentSum/3", [...float, "int32"]],
    ["BitwiseAnd/2", ["int32"]],
    ["Conv3DBackpropInputV2/3", float, conv3d],
    ["OneHot/4", movable, { attrs: { axis: -1 } }],
    ["MatrixDiagV3/5", movable, { attrs: { align: "RIGHT_LEFT" } }],
    ["TensorScatterAdd/3", [...float, "int32"], indexed],
    ["Bucketize", numbers, { attrs: { boundaries: none } }],
    ["Bincount/3", numbers],
    ["DenseBincount/3", numbers, { attrs: { binary_output: false } }],
    ["SpaceToDepth", movable, { attrs: { block_size: none, data_format: "NHWC" }, fixed: ["data_format"] }],
    ["ExtractImagePatches", float, { attrs: { ksizes: none, strides: none, rates: none, padding: none } }],

    ["EmptyTensorList/2 TensorListReserve/2 TensorListFromTensor/2 TensorListLength TensorListResize/2", movable],
    ["TensorListGetItem/3 TensorListGather/3 TensorListPushBack/2", movable],
    ["TensorListSetItem/3", movable, { attrs: { resize_if_index_out_of_bounds: false } }],
    ["TensorListStack/2", movable, { attrs: { num_elements: -1 } }],
    [
      "TensorArrayV3",
      movable,
      {
        attrs: {
          element_shape: anyShape,
          dynamic_size: false,
          clear_after_read: true,
          identical_element_shapes: false,
          tensor_array_name: "",
        },
        outputs: ["handle", "flow"],
      },
    ],
    ["TensorArrayReadV3/3 TensorArrayWriteV3/4 TensorArrayScatterV3/4 TensorArraySizeV3/2", movable],
    ["TensorArrayGatherV3/3", movable, { attrs: { element_shape: anyShape } }],
  ];
  return [native, rewritten];
}

let ops: Map<string, Op> | undefined;

/** Every op that can be converted, by its name. */
export function allOps(): ReadonlyMap<string, Op> {
  ops ??= new Map(
    listOps().flatMap((rows, at) =>
      rows.flatMap(([names, dtypes, more]) =>
        names.split(" ").map((each) => {
          const [name, inputs = 1] = each.split("/");
          return [name, { isNative: at === 0, inputs: Number(inputs), dtypes, ...more }] as const;
        }),
      ),
    ),
  );
  return ops;
}
