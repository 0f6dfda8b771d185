/** Whether a response's first bytes are a web page. The type alone is no proof: some hosts give it to any file. */
export function isWebPage(head: Uint8Array, contentType: string | null): boolean {
  const text = new TextDecoder().decode(head.subarray(0, 512)).trimStart();
  if (text.includes("\0")) return false;
  if (/^<(!doctype html|html|head|body)[\s>]/i.test(text)) return true;
  return /html/i.test(contentType ?? "") && /^<[a-z!?]/i.test(text);
}

/** Names the things that people are handed in place of the file they wanted. */
export function lookAlike(head: Uint8Array): string | undefined {
  const text = new TextDecoder().decode(head.subarray(0, 32)).trimStart();
  if (text.startsWith("version http")) return "a Git LFS pointer (run `git lfs pull` to get the file)";
  if (/^<(!doctype|html|\?xml)/i.test(text)) return "a web page, perhaps from a failed download";
  if (text.startsWith("PK\x03\x04")) return "a zip archive";
  if (text.startsWith("\ufffdHDF\r\n")) return "an HDF5 file, such as a Keras .h5 model";
  return text.startsWith("TFL3", 4) ? "a TensorFlow Lite model" : undefined;
}

/** Enough of a file for `isText`. */
export const TEXT_HEAD_BYTES = 256;

/** Whether a file starts with no control characters. Nearly every tag and many lengths of a binary message are such. */
export function isText(head: Uint8Array): boolean {
  return !head.subarray(0, TEXT_HEAD_BYTES).some((byte) => byte < 9 || (byte > 13 && byte < 32));
}
