import { readRecords } from "../../../src/files/index.ts";
import { localFile } from "../../../src/fs/index.ts";
import { TensorProto, tensorFromProto, tensorToProto } from "../../../src/index.ts";
import { casesOf } from "../../support/cases.ts";
import { toArray } from "../../support/iterate.ts";

/** Whatever is read must be a tensor that can be written. */
function parse(bytes) {
  return TensorProto.encode(tensorToProto(tensorFromProto(TensorProto.decode(bytes), { maxBytes: 2 ** 20 })));
}

export const samples = [];
for (const { path, tensors } of casesOf("tensor_protos")) {
  const records = await toArray(readRecords(localFile(path)));
  samples.push(...records.filter((_, index) => !tensors[index].error).map((bytes) => ({ bytes, parse })));
}
