// Checkpoint format V1: tables that hold the values themselves, every tensor as one or more slices.
import { type SavedSliceMeta, SavedTensorSlices } from "../../messages/files/saved-tensor-slice.ts";
import { TensorProto } from "../../messages/tensor/tensor.ts";
import type { TensorSliceProto } from "../../messages/tensor/tensor-slice.ts";
import { badTensor, storedDType } from "../../tensor/content.ts";
import type { DTypeInfo, Tensor } from "../../tensor/dtypes.ts";
import { elementCount, shapeOf, shapeToProto } from "../../tensor/shape.ts";
import { tensorFromProto } from "../../tensor/tensor-proto.ts";
import { show } from "../../wire/errors.ts";
import { EMPTY_BYTES } from "../../wire/lists.ts";
import { utf8Encoder } from "../../wire/utf8.ts";
import { FileError, inFile } from "../file-error.ts";
import type { RandomAccessFile, ReadOptions } from "../io/source.ts";
import { assemble, boxesOf, sliceKey } from "./slices.ts";
import { openTable, type Table } from "./table.ts";
import type { Variables } from "./variables.ts";

interface StoredSlice {
  slice: TensorSliceProto;
  table: Table;
  file: string | undefined;
}

/** The stored TensorProto has its values only, and all of them. */
function sliceTensor(bytes: Uint8Array, info: DTypeInfo, shape: number[]): Tensor {
  const proto = SavedTensorSlices.decode(bytes).data?.data ?? TensorProto.create();
  const wanted = elementCount(shape) * info.lanes;
  if (proto[info.field].length !== wanted)
    throw badTensor(`expected ${wanted} values in a slice, found ${proto[info.field].length}`);
  return tensorFromProto({ ...proto, dtype: info.dataType, tensorShape: shapeToProto(shape) });
}

async function readSlices(
  name: string,
  info: DTypeInfo,
  shape: number[],
  slices: StoredSlice[],
  options: ReadOptions,
): Promise<Tensor> {
  const place = { file: slices[0]?.file };
  const boxes = inFile(place, () =>
    boxesOf(
      shape,
      slices.map(({ slice }) => slice),
    ),
  );
  const parts: Tensor[] = [];
  for (const [index, { slice, table, file }] of slices.entries()) {
    const bytes = await table.get(sliceKey(utf8Encoder.encode(name), slice), options);
    if (!bytes)
      throw new FileError("NOT_FOUND", `expected a slice of ${show(name)} at [${boxes[index].start}], found none`, {
        file,
      });
    parts.push(inFile({ file }, () => sliceTensor(bytes, info, boxes[index].shape)));
  }
  return inFile(place, () => assemble(info, shape, boxes, parts));
}

function listedTensors(bytes: Uint8Array | undefined): SavedSliceMeta[] {
  const meta = bytes && SavedTensorSlices.decode(bytes).meta;
  if (!meta)
    throw new FileError(
      "BAD_FORMAT",
      "expected a V1 checkpoint's list of tensors, found none (a V2 index is named PREFIX.index)",
    );
  return meta.tensor;
}

export async function openSliceTables(files: readonly RandomAccessFile[], opening: ReadOptions): Promise<Variables> {
  const variables: Variables = new Map();
  const slicesByName = new Map<string, StoredSlice[]>();
  for (const file of files) {
    const table = await openTable(file, opening);
    const listing = await table.get(EMPTY_BYTES, opening);
    inFile({ file: file.name }, () => {
      for (const { name, type, shape: shapeProto, slice } of listedTensors(listing)) {
        const slices = slicesByName.get(name) ?? [];
        for (const each of slice) slices.push({ slice: each, table, file: file.name });
        slicesByName.set(name, slices);
        const info = storedDType(type);
        const shape = shapeOf(shapeProto);
        variables.set(name, { info, shape, read: (options) => readSlices(name, info, [...shape], slices, options) });
      }
    });
  }
  return variables;
}
