import { hex } from "./bytes.ts";
import { LFS_POINTER, recordsOf } from "./command.ts";

const latin1 = (text) => Buffer.from(text, "latin1");

/** The header of a zip archive's first file, and that file. */
const zipOf = (name, content) =>
  latin1(`PK\x03\x04${"\0".repeat(22)}${String.fromCharCode(name.length)}\0\0\0${name}${content}`);

/** The starts of files that lie beside TensorFlow's in real folders. */
export const FOREIGN_FILES = {
  "model.h5": latin1("\x89HDF\r\n\x1a\n\0\0\0\0"),
  "model.tflite": latin1("\x1c\0\0\0TFL3\x14\0 \0"),
  "model.keras": zipOf("metadata.json", '{"keras_version": "3.9.0"}'),
  "last.pt": zipOf("last/data.pkl", "\x80\x02}q"),
  "epoch=3.ckpt": zipOf("archive/data.pkl", "\x80\x02}q"),
  "old.ckpt": latin1("\x80\x02\x8a\nl\xfc\x9cF\xf9 j\xa8P\x19.\x80\x02"),
  "mean.npy": latin1("\x93NUMPY\x01\0v\0{'descr': '<f4'"),
  "arrays.npz": zipOf("a.npy", "\x93NUMPY"),
  "logs.tar": Buffer.concat([latin1(`${"a".padEnd(257, "\0")}ustar`.padEnd(512, "\0")), await recordsOf([hex("01")])]),
  "report.html": "<!DOCTYPE html><title>Results</title>",
  "boxes.xml": '<?xml version="1.0"?><annotation/>',
  "photo.png": LFS_POINTER,
  "notes.txt": Buffer.from("\ufeffHello", "utf16le"),
  "features.json": '{"features": [{"name": "x"}]}',
  "params.yaml": 'name: "run"\n',
  "label_map.pbtxt": 'item { id: 1 name: "cat" }',
  "own.pb": hex("f80101"),
  "faiss.index": latin1("IxF2\x80\0\0\0\x01\0"),
  "d.tfrecord.index": "0 34\n",
  "d.tfrecord.md5": "d41d8cd9  d.tfrecord\n",
  "events.out.tfevents.17.host.csv": "step,loss\n",
  "asset.meta": "fileFormatVersion: 2\n",
  "model-00001-of-00003.gguf": latin1("GGUF\x03\0\0\0"),
};
