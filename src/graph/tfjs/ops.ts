// The one table of what TensorFlow.js 4.22 can be given. An op, dtype or attribute that is not here is refused.

import { DataType } from "../../messages/tensor/types.ts";
import type { DType } from "../../tensor/dtypes.ts";
import { floatAttr, type PlainAttr, shapeAttr, typeAttr } from "../attrs.ts";

/** What is known of an op. */
export interface Op {
  /** Whether TensorFlow.js has it. If not, it is rewritten; one that it has may be too, in some of its forms. */
  isNative: boolean;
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

type Row = [names: string, dtypes: readonly DType[], more?: Omit<Op, "isNative" | "dtypes">];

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
    ["Placeholder", any, { attrs: { shape: anyShape } }],
    ["Const", any, { attrs: { value: none } }],
    ["Identity IdentityN NoOp", passed],
    ["Switch", passed, { outputs: ["output_false", "output_true"] }],
    ["Merge", passed, { ...list, outputs: ["output", "value_index"], gives: 1 }],
    ["StatelessIf", passed, { attrs: { then_branch: none, else_branch: none, output_shapes: [] } }],
    ["StatelessWhile", passed, { attrs: { cond: none, body: none, output_shapes: [], parallel_iterations: 10 } }],
    ["Cast", movable, { attrs: { Truncate: false }, fixed: ["Truncate"] }],

    ["Acos Acosh Asin Asinh Atan Atan2 Atanh Cos Cosh Sin Sinh Tan Tanh Exp Expm1 Log Log1p Erf", float],
    ["Sqrt Rsqrt Reciprocal DivNoNan IsFinite IsInf IsNan", float],
    // Python divides integers in float64. A quotient loses only its last digits, and none that rounding it would see.
    ["RealDiv Ceil Floor Round", [...float, "float64"]],
    ["Elu Relu6 Selu Sigmoid Softplus Softmax LogSoftmax", float],
    ["LeakyRelu", float, { attrs: { alpha: floatAttr(0.2) } }],
    ["Abs Neg Sign Square Add AddV2 Sub Mul Pow SquaredDifference FloorDiv FloorMod", numbers],
    ["AddN", numbers, list],
    ["Relu Maximum Minimum Greater GreaterEqual Less LessEqual ArgMax ArgMin LowerBound UpperBound", ordered],
    ["Equal NotEqual", [...ordered, "bool", "string"], { attrs: { incompatible_shape_error: true } }],
    ["LogicalAnd LogicalOr LogicalNot", []],
    ["All Any", [], reduction],
    ["Sum Prod", numbers, reduction],
    ["Mean", [...float, "int32"], reduction],
    ["Max Min", ordered, reduction],
    ["Cumsum Cumprod", numbers, { attrs: { exclusive: false, reverse: false } }],
    ["MatMul", float, { attrs: { transpose_a: false, transpose_b: false, grad_a: false, grad_b: false } }],
    ["BatchMatMulV2", float, { attrs: product }],
    ["RFFT ComplexAbs Real Imag", complex],

    ["Shape Size Rank", passed],
    ["Reshape ExpandDims Tile Slice", any],
    ["Squeeze", any, { attrs: { squeeze_dims: [] } }],
    ["StridedSlice", any, { attrs: masks }],
    ["Concat ConcatV2", any, list],
    ["Pack", any, { attrs: { N: none, axis: 0 } }],
    ["Gather", any, { attrs: { validate_indices: true } }],
    ["GatherV2", any, { attrs: { batch_dims: 0 } }],
    ["Transpose ReverseV2 Pad PadV2 BroadcastTo BroadcastArgs Fill ZerosLike OnesLike SelectV2", movable],
    ["SpaceToBatchND BatchToSpaceND", movable],
    ["MirrorPad", movable, { attrs: { mode: none } }],
    ["Split SplitV", movable, { attrs: { num_split: none } }],
    ["Unpack", movable, { attrs: { num: none, axis: 0 } }],
    ["GatherNd", any, indexed],
    ["TensorScatterUpdate", movable, indexed],
    ["ScatterNd", [...float, "int32"], indexed],
    ["Range", numbers, { attrs: { Tidx: typeAttr(DataType.DT_INT32) } }],
    ["Where", [...ordered, "bool"]],
    ["TopKV2", ordered, { attrs: { sorted: true }, outputs: ["values", "indices"] }],
    ["Unique", ordered, { outputs: ["y", "idx"] }],
    ["StringToHashBucketFast", [], { attrs: { num_buckets: none } }],

    ["BiasAdd", float, { attrs: { data_format: "NHWC" } }],
    ["Conv2D Conv2DBackpropInput", float, conv2d],
    ["DepthwiseConv2dNative", float, { attrs: conv }],
    ["Conv3D", float, conv3d],
    ["Dilation2D", float, { attrs: { strides: none, rates: none, padding: none } }],
    ["AvgPool", float, { attrs: { ...window, ksize: none } }],
    ["MaxPool", float, { attrs: { ...window, ksize: none, explicit_paddings: [] } }],
    ["AvgPool3D MaxPool3D", float, { attrs: { ...window, ksize: none, data_format: "NDHWC" } }],
    ["FusedBatchNorm FusedBatchNormV2", float, { ...batchNorm, outputs: statistics }],
    ["FusedBatchNormV3", float, { ...batchNorm, outputs: [...statistics, "reserve_space_3"] }],
    ["LRN", float, { attrs: { depth_radius: 5, bias: floatAttr(1), alpha: floatAttr(1), beta: floatAttr(0.5) } }],
    ["DepthToSpace", movable, { attrs: { block_size: none, data_format: "NHWC" } }],
    ["ResizeBilinear ResizeNearestNeighbor", ordered, resize],
    ["CropAndResize", ordered, { attrs: { method: "bilinear", extrapolation_value: floatAttr(0) }, fixed: ["method"] }],
    ["NonMaxSuppressionV2 NonMaxSuppressionV3", float],
    [
      "NonMaxSuppressionV4",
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
    ["While", passed, { attrs: { cond: none, body: none, output_shapes: [], parallel_iterations: 10 } }],

    ["Erfc Inv Rint Softsign MulNoNan Xdivy Xlogy Xlog1py", float],
    ["Div TruncateDiv Mod TruncateMod", numbers],
    ["ClipByValue", ordered],
    ["EuclideanNorm", float, reduction],
    ["BatchMatMul BatchMatMulV3", float, { attrs: product }],
    ["Einsum", float, { attrs: { equation: none, N: none } }],
    ["FakeQuantWithMinMaxVars FakeQuantWithMinMaxVarsPerChannel", float, { attrs: quantized }],
    ["FakeQuantWithMinMaxArgs", float, { attrs: { ...quantized, min: floatAttr(-6), max: floatAttr(6) } }],

    ["ShapeN", passed, list],
    ["Select Roll MatrixBandPart", movable],
    ["ReverseSequence", movable, { attrs: { seq_dim: none, batch_dim: 0 }, fixed: ["batch_dim"] }],
    ["UnsortedSegmentSum", [...float, "int32"]],
    ["BitwiseAnd", ["int32"]],
    ["Conv3DBackpropInputV2", float, conv3d],
    ["OneHot", movable, { attrs: { axis: -1 } }],
    ["MatrixDiagV3", movable, { attrs: { align: "RIGHT_LEFT" } }],
    ["TensorScatterAdd", [...float, "int32"], indexed],
    ["Bucketize", numbers, { attrs: { boundaries: none } }],
    ["Bincount", numbers],
    ["DenseBincount", numbers, { attrs: { binary_output: false } }],
    ["SpaceToDepth", movable, { attrs: { block_size: none, data_format: "NHWC" }, fixed: ["data_format"] }],
    ["ExtractImagePatches", float, { attrs: { ksizes: none, strides: none, rates: none, padding: none } }],

    ["EmptyTensorList TensorListReserve TensorListFromTensor TensorListLength TensorListResize", movable],
    ["TensorListGetItem TensorListGather TensorListPushBack", movable],
    ["TensorListSetItem", movable, { attrs: { resize_if_index_out_of_bounds: false } }],
    ["TensorListStack", movable, { attrs: { num_elements: -1 } }],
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
    ["TensorArrayReadV3 TensorArrayWriteV3 TensorArrayScatterV3 TensorArraySizeV3", movable],
    ["TensorArrayGatherV3", movable, { attrs: { element_shape: anyShape } }],
  ];
  return [native, rewritten];
}

let ops: Map<string, Op> | undefined;

/** Every op that can be converted, by its name. */
export function allOps(): ReadonlyMap<string, Op> {
  ops ??= new Map(
    listOps().flatMap((rows, at) =>
      rows.flatMap(([names, dtypes, more]) =>
        names.split(" ").map((name) => [name, { isNative: at === 0, dtypes, ...more }] as const),
      ),
    ),
  );
  return ops;
}
