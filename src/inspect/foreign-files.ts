// Files that we can name by their first bytes, and do not read.
import { lookAlike } from "../files/look-alikes.ts";
import type { Subject } from "./format.ts";

export interface Foreign {
  title: string;
  foreign: Subject["foreign"];
  /** It comes from TensorFlow or from a library beside it, so it is no mistake to hand it to us. */
  isRelative?: boolean;
}

/** A tar archive's mark ends here. */
export const FOREIGN_HEAD_BYTES = 262;
const TAR_MARK = 257;
/** Where a zip archive has the name of its first file. */
const ZIP_FIRST_NAME = 30;

function relativeIn(head: string, name: string): string | undefined {
  if (head.startsWith("TFL3", 4)) return "a TensorFlow Lite model";
  if (head.startsWith("\x93NUMPY")) return "a NumPy array (.npy)";
  if (head.startsWith("\x89HDF\r\n")) return "an HDF5 file, such as a Keras .h5 model";
  if (!head.startsWith("PK\x03\x04")) return undefined;
  const first = head.slice(ZIP_FIRST_NAME, ZIP_FIRST_NAME + head.charCodeAt(ZIP_FIRST_NAME - 4));
  const isKeras = /\.keras$/i.test(name) || (first === "metadata.json" && head.includes("keras_version"));
  if (isKeras) return "a Keras model (.keras)";
  return first.endsWith(".npy") ? "an archive of NumPy arrays (.npz)" : undefined;
}

export function foreignFile(bytes: Uint8Array, name: string): Foreign | undefined {
  const head = String.fromCharCode(...bytes);
  const relative = relativeIn(head, name);
  if (relative) return { title: relative, foreign: "binary", isRelative: true };
  if (head.startsWith("PK\x03\x04")) return { title: "a zip archive", foreign: "binary" };
  // The records inside one would otherwise pass for a damaged file of them.
  if (head.startsWith("ustar", TAR_MARK) && head.includes("\0")) return { title: "a tar archive", foreign: "binary" };
  const title = /^(\xff\xfe|\xfe\xff)/.test(head) ? "UTF-16 text (save it as UTF-8)" : lookAlike(bytes);
  return title === undefined ? undefined : { title, foreign: "suspect" };
}
