// Lists of tensors, as recurrent layers use them, become tensors with one more axis.
//
// The lists of TensorFlow.js change in place, forget their length, and do not fill what is unset with zeros. Here a
// list starts as zeros. Where the shape of its items is not known, it has sizes of 1, which the first write broadcasts.

import { DataType } from "../../messages/tensor/types.ts";
import { getFlag, getShape } from "../attrs.ts";
import type { Edge, Node } from "../nodes.ts";
import { scatterUpdate } from "./arrays.ts";
import {
  cast,
  concat,
  type Operand,
  op,
  type Rewrites,
  sizeAt,
  sizesOf,
  typeOf,
  vector,
  withRank,
  zeros,
  zeroUnless,
} from "./build.ts";

/** A shape of -1 stands for an unknown rank. */
function newList(node: Node, length: Operand, itemShape: Operand): Edge {
  const sizes = op("Abs", op("Reshape", itemShape, [-1]));
  return zeros(concat([vector(length), sizes]), typeOf(node, node.attr.has("dtype") ? "dtype" : "element_dtype"));
}

/** The list, with items of the same shape as those of another. It fails if that would change items that were written. */
function shapedLike(node: Node, list: Edge, items: Edge): Edge {
  // Scalars in a list of unknown rank have one axis too many.
  const sizes = op("Slice", op("Shape", list), [0], vector(op("Minimum", op("Rank", list), op("Rank", items))));
  const shape = concat([sizesOf(list, 0, 1), sizesOf(items, 1)]);
  const isText = typeOf(node, node.attr.has("T") ? "T" : "element_dtype") === DataType.DT_STRING;
  const checkedShape = isText ? shape : op("AddV2", shape, zeroUnless(wouldSpread(list, shape)));
  return op("BroadcastTo", withRank(op("Reshape", list, sizes), op("Rank", items)), checkedShape);
}

/** Whether the shape has more values than the list, which holds more than zeros. It looks at those only then. */
function wouldSpread(list: Edge, shape: Edge): Edge {
  const size = op("Size", list);
  const count = op("SelectV2", op("Equal", size, op("Prod", shape, 0)), 0, size);
  return op("Any", cast(op("Slice", op("Reshape", list, [-1]), [0], vector(count)), DataType.DT_BOOL), 0);
}

/** The list, with zeros added until it has this length. */
function extended(list: Edge, length: Edge): Edge {
  const missing = op("Maximum", op("Sub", length, sizeAt(list, 0)), 0);
  const rest = op("Tile", [0], vector(op("Mul", op("Sub", op("Rank", list), 1), 2)));
  return op("Pad", list, op("Reshape", concat([vector(0, missing), rest]), [-1, 2]));
}

function withItems(node: Node, list: Edge, indices: Edge, items: Edge, grows: boolean): Edge {
  const long = grows ? extended(list, op("AddV2", op("Max", indices, 0), 1)) : list;
  return scatterUpdate(shapedLike(node, long, items), op("ExpandDims", indices, 1), items);
}

function withItem(node: Node, list: Edge, index: Edge, item: Edge, grows: boolean): Edge {
  return withItems(node, list, vector(index), op("ExpandDims", item, 0), grows);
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
      withItem(node, list, at, item, getFlag(node, "resize_if_index_out_of_bounds")),
    TensorListPushBack: (node, list, item) => withItem(node, list, sizeAt(list, 0), item, true),
    TensorListResize: (_, list, length) => op("StridedSlice", extended(list, length), [0], vector(length), [1]),

    // TensorFlow 1 has a handle, and orders the ops on it by a second value, the flow. That becomes the list.
    TensorArrayV3(node, length) {
      const list = newList(node, length, getShape(node, "element_shape") ?? -1);
      return [list, list];
    },
    TensorArraySizeV3: (_, _handle, list) => sizeAt(list, 0),
    "TensorArrayReadV3 TensorArrayGatherV3": (_, _handle, indices, list) => op("GatherV2", list, indices, 0),
    TensorArrayWriteV3: (node, _handle, at, item, list) => withItem(node, list, at, item, true),
    TensorArrayScatterV3: (node, _handle, indices, items, list) => withItems(node, list, indices, items, true),
  };
}
