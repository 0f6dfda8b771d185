import { decompress } from "../../src/files/compression/compression.ts";
import { ByteQueue, sourceChunks } from "../../src/files/io/byte-queue.ts";

/** The `bytes` that come of a compressed source, and the `error` that ended them, if one did. */
export async function decompressed(source, compression, options = {}) {
  const parts = [];
  const joined = () => new Uint8Array(Buffer.concat(parts));
  try {
    for await (const chunk of decompress(new ByteQueue(sourceChunks(source)), compression, options).drain()) {
      parts.push(chunk.slice());
    }
    return { bytes: joined() };
  } catch (error) {
    return { bytes: joined(), error };
  }
}
