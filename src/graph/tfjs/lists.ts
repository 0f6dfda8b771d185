// Lists of tensors, as recurrent layers use them, become tensors with one more axis.
//
// The lists of TensorFlow.js change in place, forget their length, and do not fill what is unset with zeros. Here a
// list starts as zeros. Where the shape of its items is not known, it has sizes of 1, which the first write broadcasts.

import { getFlag, getShape } from "../attrs.ts";
import type { Edge, Node } from "../nodes.ts";
import { scatterUpdate } from "./arrays.ts";
import { concat, type Operand, op, type Rewrites, sizeAt, sizesOf, typeOf, vector, withRank, zeros } from "./build.ts";

/** A shape of -1 stands for an unknown rank. */
function newList(node: Node, length: Operand, itemShape: Operand): Edge {
  const sizes = op("Abs", op("Reshape", itemShape, [-1]));
  return zeros(concat([vector(length), sizes]), typeOf(node, node.attr.has("dtype") ? "dtype" : "element_dtype"));
}

/** The list, with items of the same shape as those of another. */
function shapedLike(list: Edge, items: Edge): Edge {
  const length = sizesOf(list, 0, 1);
  // Scalars in a list of unknown rank have one axis too many.
  const sizes = op("Slice", op("Shape", list), [0], vector(op("Minimum", op("Rank", list), op("Rank", items))));
  return op(
    "BroadcastTo",
    withRank(op("Reshape", list, sizes), op("Rank", items)),
    concat([length, sizesOf(items, 1)]),
  );
}

/** The list, with zeros added until it has this length. */
function extended(list: Edge, length: Edge): Edge {
  const missing = op("Maximum", op("Sub", length, sizeAt(list, 0)), 0);
  const rest = op("Tile", [0], vector(op("Mul", op("Sub", op("Rank", list), 1), 2)));
  return op("Pad", list, op("Reshape", concat([vector(0, missing), rest]), [-1, 2]));
}

function withItems(list: Edge, indices: Edge, items: Edge, grows: boolean): Edge {
  const long = grows ? extended(list, op("AddV2", op("Max", indices, 0), 1)) : list;
  return scatterUpdate(shapedLike(long, items), op("ExpandDims", indices, 1), items);
}

function withItem(list: Edge, index: Edge, item: Edge, grows: boolean): Edge {
  return withItems(list, vector(index), op("ExpandDims", item, 0), grows);
}

/** The rewrites of lists. */
export function listRewrites(): Rewrites {
  return {
    TensorListReserve: (node, shape, length) => newList(node, length, shape),
    EmptyTensorList: (node, shape) => newList(node, 0, shape),
    "TensorListFromTensor TensorListStack": (_, list) => list,
    TensorListLength: (_, list) => sizeAt(list, 0),
    "TensorListGetItem TensorListGather": (_, list, indices) => op("GatherV2", list, indices, 0),
    TensorListSetItem: (node, list, at, item) =>
      withItem(list, at, item, getFlag(node, "resize_if_index_out_of_bounds")),
    TensorListPushBack: (_, list, item) => withItem(list, sizeAt(list, 0), item, true),
    TensorListResize: (_, list, length) => op("StridedSlice", extended(list, length), [0], vector(length), [1]),

    // TensorFlow 1 has a handle, and orders the ops on it by a second value, the flow. That becomes the list.
    TensorArrayV3(node, length) {
      const list = newList(node, length, getShape(node, "element_shape") ?? -1);
      return [list, list];
    },
    TensorArraySizeV3: (_, _handle, list) => sizeAt(list, 0),
    "TensorArrayReadV3 TensorArrayGatherV3": (_, _handle, indices, list) => op("GatherV2", list, indices, 0),
    TensorArrayWriteV3: (_, _handle, at, item, list) => withItem(list, at, item, true),
    TensorArrayScatterV3: (_, _handle, indices, items, list) => withItems(list, indices, items, true),
  };
}
