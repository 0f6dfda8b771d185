import { DataType } from "../dist/index.js";

const attr = (kind, value) => ({ value: { case: kind, value } });
const text = (string) => attr("s", new TextEncoder().encode(string));
const shape = (sizes) => ({ dim: sizes.map((size) => ({ size })) });
const FLOAT = attr("type", DataType.DT_FLOAT);

function block(index) {
  const scope = `StatefulPartitionedCall/model/block_${index}_expand`;
  const channels = 16 * (1 + (index % 40));
  const image = [-1, 56, 56, channels];
  const kernel = [3, 3, channels, channels];
  const node = (name, op, input, sizes, attrs) => ({
    name: `${scope}/${name}`,
    op,
    input: input.map((from) => `${scope}/${from}:0`),
    attr: { ...attrs, _output_shapes: attr("list", { shape: [shape(sizes)] }) },
  });
  const variable = (name, sizes) => [
    node(name, "VarHandleOp", [], [], { dtype: FLOAT, shape: attr("shape", shape(sizes)), shared_name: text(scope) }),
    node(`${name}/ReadVariableOp`, "ReadVariableOp", [name], sizes, { dtype: FLOAT }),
  ];
  const epsilon = { dtype: DataType.DT_FLOAT, tensorShape: {}, floatVal: [0.001] };
  const convolution = { T: FLOAT, padding: text("SAME"), strides: attr("list", { i: [1, 2, 2, 1] }) };
  return [
    ...variable("kernel", kernel),
    ...variable("moving_variance", [channels]),
    node("Conv2D", "Conv2D", ["inputs", "kernel/ReadVariableOp"], image, convolution),
    node("batchnorm/add/y", "Const", [], [], { dtype: FLOAT, value: attr("tensor", epsilon) }),
    node("batchnorm/add", "AddV2", ["moving_variance/ReadVariableOp", "batchnorm/add/y"], [channels], { T: FLOAT }),
    node("batchnorm/Rsqrt", "Rsqrt", ["batchnorm/add"], [channels], { T: FLOAT }),
    node("batchnorm/mul", "Mul", ["Conv2D", "batchnorm/Rsqrt"], image, { T: FLOAT }),
    node("Relu6", "Relu6", ["batchnorm/mul"], image, { T: FLOAT }),
  ];
}

/** The graph of a convolutional network as Keras exports it, ten nodes a block. */
export const network = (blocks) => ({ node: Array.from({ length: blocks }, (_, index) => block(index)).flat() });
