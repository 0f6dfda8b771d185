import { rangeChunks } from "../../files/checkpoint/ranges.ts";
import { type RandomAccessFile, readUpTo } from "../../files/io/source.ts";
import { type Entry, HEAD_BYTES, readHeader, startsLikeSafetensors } from "../../files/safetensors/header.ts";
import { safetensorsOf } from "../../files/safetensors/open-safetensors.ts";
import { findDType } from "../../tensor/dtypes.ts";
import type { Context } from "../context.ts";
import { faultOf } from "../faults.ts";
import type { Findings } from "../findings.ts";
import type { Format, NamedTensors } from "../format.ts";
import { sizeCell } from "../report/cells.ts";
import type { Summary } from "../report/summary.ts";
import type { Heading } from "../report/types.ts";
import { pathWord } from "../report/wording.ts";
import { type ListedTensor, layoutCells, sampleName, type TensorFacts, totalCells } from "../weights/listed.ts";

/** What `inspect` gives for a safetensors file. */
export interface SafetensorsReport extends Heading<"safetensors"> {
  size?: number;
  tensorCount?: number;
  values?: number;
  /** In bytes, of the dtypes that tfwire has. */
  dataSize?: number;
  metadata?: { key: string; value: string }[];
  tensors?: TensorFacts[];
}

async function summarise(file: RandomAccessFile, path: string, { limits }: Context): Promise<Summary> {
  const { entries, metadata } = await readHeader(file, limits);
  const sample = sampleName(entries.keys());
  return {
    facts: { size: sizeCell(file.size), tensorCount: entries.size, ...totalCells([...entries.values()]) },
    tables: [
      { name: "metadata", rows: Object.entries(metadata).map(([key, value]) => ({ key, value })) },
      { name: "tensors", rows: Array.from(entries, ([name, entry]) => ({ name, ...layoutCells(entry) })) },
    ],
    next: sample ? [`cat ${pathWord(path)} ${sample}`] : [],
  };
}

async function namedTensors(file: RandomAccessFile, { limits }: Context): Promise<NamedTensors> {
  const header = await readHeader(file, limits);
  const { read } = safetensorsOf(file, header, limits);
  function listed(name: string, entry: Entry): ListedTensor {
    async function* chunks(): AsyncGenerator<Uint8Array> {
      for await (const { bytes } of rangeChunks([{ ...entry, file }], limits)) yield bytes;
    }
    return { dtype: entry.dtype, shape: entry.shape, read: () => read(name), chunks };
  }
  return {
    sample: sampleName(header.entries.keys()),
    read,
    list: async () => new Map(Array.from(header.entries, ([name, entry]) => [name, listed(name, entry)])),
  };
}

/** The format has no checksums. Beyond the header, only a bool's bytes can be wrong. */
async function verify(file: RandomAccessFile, path: string, findings: Findings, context: Context): Promise<void> {
  for (const [name, { dtype, read }] of await (await namedTensors(file, context)).list()) {
    try {
      if (dtype === "bool") await read();
      if (findDType(dtype)) findings.parsed("tensor");
      else findings.skip(path, name);
    } catch (error) {
      findings.fault(faultOf(error), path, name);
    }
  }
}

export const safetensors: Format<SafetensorsReport> = {
  async byMark({ place, input }, context) {
    const file = await input.file();
    if (!startsLikeSafetensors(await readUpTo(file, 0, HEAD_BYTES, context.limits))) return undefined;
    return {
      kind: "safetensors",
      place,
      title: "a safetensors file",
      summarise: () => summarise(file, place.path, context),
      verify: (findings) => verify(file, place.path, findings, context),
      tensors: () => namedTensors(file, context),
    };
  },

  evidence: () => ({
    async expected({ kind, place }) {
      return kind !== "safetensors" && /\.safetensors$/i.test(place.name) ? "a safetensors file" : undefined;
    },
  }),
};
