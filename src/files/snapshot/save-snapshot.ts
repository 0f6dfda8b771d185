import { chooseOption, integerOption } from "../../options/checks.ts";
import { type CompressionOption, compressionOption } from "../../options/compression.ts";
import type { TensorInput } from "../../tensor/dtypes.ts";
import { type AbortOptions, checkAbortOptions, untilAborted } from "../io/abort.ts";
import { checkWritable, type WritableDirectory } from "../io/writable-directory.ts";
import type { Supply } from "./channel.ts";
import type { Element, ElementSpec, Elements } from "./element.ts";
import { ElementEncoder } from "./element-encoder.ts";
import { checkElements } from "./input.ts";
import { saveChunks } from "./save-chunks.ts";
import { saveRun } from "./save-run.ts";

/** The options of `saveSnapshot`. */
export interface SaveSnapshotOptions extends AbortOptions {
  /** `saved`, the default, is what `Dataset.save` writes; `distributed` is what `distributed_save` writes. */
  flavor?: "saved" | "distributed";
  /** Default none. For the saved flavor, TensorFlow's `Dataset.load` has to be told the same. */
  compression?: CompressionOption;
  /** By default it is inferred, with -1 for each dimension in which the elements differ. */
  elementSpec?: ElementSpec;
  /**
   * The size of a distributed snapshot's chunks. Each is held in memory, as its name tells its count. Default 32 MiB.
   */
  chunkSizeBytes?: number;
}

const DEFAULT_CHUNK_BYTES = 0x2000000;

function encodedSupply(elements: AsyncIterator<Element<TensorInput>>, encoder: ElementEncoder): Supply<Uint8Array[]> {
  let next: IteratorResult<Element<TensorInput>> | undefined;
  return {
    async hasNext() {
      next ??= await elements.next();
      return !next.done;
    },
    take() {
      const element = next?.value;
      next = undefined;
      return encoder.encode(element);
    },
  };
}

/**
 * Writes a directory that `tf.data.Dataset.load` reads, and resolves to the number of elements. A write that dies
 * midway never looks complete, and leaves an earlier snapshot readable. Overlapping writers leave one whole version.
 */
export async function saveSnapshot(
  directory: WritableDirectory,
  elements: Elements<TensorInput>,
  options: SaveSnapshotOptions = {},
): Promise<number> {
  checkWritable(directory);
  checkElements(elements, "elements");
  checkAbortOptions(options);
  const { signal } = options;
  const flavor = chooseOption("flavor", ["saved", "distributed"], options.flavor ?? "saved");
  const compression = compressionOption(options.compression ?? "");
  const chunkBytes = integerOption("chunkSizeBytes", options.chunkSizeBytes ?? DEFAULT_CHUNK_BYTES, 1);
  const encoder = new ElementEncoder(options.elementSpec);
  const input = untilAborted(elements, signal);
  const job = { directory, elements: encodedSupply(input, encoder), encoder, compression, signal };
  try {
    await (flavor === "saved" ? saveRun(job) : saveChunks(job, chunkBytes));
  } finally {
    await input.return(undefined);
  }
  return encoder.count;
}
