// Checkpoint format V1: tables that hold the values themselves, every tensor as one or more slices.

import { type SavedSliceMeta, SavedTensorSlices } from "../../messages/files/saved-tensor-slice.ts";
import { TensorProto } from "../../messages/tensor/tensor.ts";
import type { TensorSliceProto } from "../../messages/tensor/tensor-slice.ts";
import { limitsOf } from "../../options/limits.ts";
import { badTensor } from "../../tensor/content.ts";
import type { Tensor } from "../../tensor/dtypes.ts";
import { elementCount, shapeToProto } from "../../tensor/shape.ts";
import { tensorFromProto } from "../../tensor/tensor-proto.ts";
import { encodeUtf8 } from "../../wire/bytes.ts";
import { EMPTY_BYTES } from "../../wire/empty.ts";
import { FileError, inFile } from "../file-error.ts";
import type { RandomAccessFile, ReadOptions } from "../io/source.ts";
import { assemble, boxesOf, missingSlice, sliceKey } from "./slices.ts";
import { openTable, type Table } from "./table.ts";
import { type TypedShape, type Variables, variableOf } from "./variables.ts";

interface StoredSlice {
  slice: TensorSliceProto;
  table: Table;
  file: string | undefined;
}

/** The stored TensorProto has its values only, and all of them. */
function sliceTensor(bytes: Uint8Array, { info, shape }: TypedShape, options: ReadOptions): Tensor {
  const proto = SavedTensorSlices.decode(bytes, options).data?.data ?? TensorProto.create();
  const wanted = elementCount(shape) * info.lanes;
  const found = proto[info.field].length;
  if (found !== wanted) throw badTensor(`expected ${wanted} values in a slice, found ${found}`);
  return tensorFromProto({ ...proto, dtype: info.dataType, tensorShape: shapeToProto(shape) }, limitsOf(options));
}

async function readSlices(
  name: string,
  layout: TypedShape,
  stored: StoredSlice[],
  options: ReadOptions,
): Promise<Tensor> {
  const place = { file: stored[0]?.file };
  const slices = stored.map(({ slice }) => slice);
  const boxes = inFile(place, () => boxesOf(layout.shape, slices));
  const parts: Tensor[] = [];
  for (const [index, { slice, table, file }] of stored.entries()) {
    const bytes = await table.get(sliceKey(encodeUtf8(name), slice), options);
    if (!bytes) throw missingSlice(boxes[index], { file });
    parts.push(inFile({ file }, () => sliceTensor(bytes, { ...layout, shape: boxes[index].shape }, options)));
  }
  return inFile(place, () => assemble(layout, boxes, parts));
}

function listedTensors(bytes: Uint8Array | undefined, options: ReadOptions): SavedSliceMeta[] {
  const meta = bytes && SavedTensorSlices.decode(bytes, options).meta;
  if (meta) return meta.tensor;
  const reason = "expected a V1 checkpoint's list of tensors, found none (a V2 index is named PREFIX.index)";
  throw new FileError("BAD_FORMAT", reason);
}

export async function openSliceTables(files: readonly RandomAccessFile[], opening: ReadOptions): Promise<Variables> {
  const variables: Variables = new Map();
  const slicesByName = new Map<string, StoredSlice[]>();
  for (const file of files) {
    const place = { file: file.name };
    const table = await openTable(file, opening);
    const listing = await table.get(EMPTY_BYTES, opening);
    for (const { name, type, shape, slice } of inFile(place, () => listedTensors(listing, opening))) {
      const stored = slicesByName.get(name) ?? [];
      for (const each of slice) stored.push({ slice: each, table, file: file.name });
      slicesByName.set(name, stored);
      variables.set(
        name,
        variableOf({ name, type, shape }, place, (layout, options) => readSlices(name, layout, stored, options)),
      );
    }
  }
  return variables;
}
