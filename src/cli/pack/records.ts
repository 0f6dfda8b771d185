// The second pass: rows as framed records. The first has judged every value, so one that does not fit here is new.

import { CHUNK_BYTES } from "../../files/io/byte-queue.ts";
import { FrameBuffer } from "../../files/records/framing.ts";
import { ExampleWriter } from "../../tensor/example-writer.ts";
import type { Column } from "./columns.ts";
import type { CellFiles } from "./files.ts";
import { NOT_SHORT, NumberReader, wordSort } from "./numbers.ts";
import { changedInput, type Kind, type RowSink, type Table } from "./rows.ts";

const float = new Float32Array(1);
const floatBits = new Int32Array(float.buffer);

function bitsOf(value: number): number {
  float[0] = value;
  return floatBits[0];
}

class RecordSink implements RowSink {
  line = 0;
  column = 0;
  short = NOT_SHORT;
  readonly frames = new FrameBuffer();
  readonly #writer = new ExampleWriter();
  readonly #numbers: NumberReader;
  readonly #files: CellFiles;

  constructor(table: Table, files: CellFiles) {
    this.#numbers = new NumberReader(table.decimal);
    this.#files = files;
  }

  get isFull(): boolean {
    return this.frames.size >= CHUNK_BYTES;
  }

  openRow(): void {
    this.#writer.output.reset();
    this.#writer.openFeatures();
  }

  openFeatureLists(): void {
    this.#writer.close();
    this.#writer.openFeatureLists();
  }

  closeRow(): void {
    this.#writer.close();
    this.frames.add(this.#writer.output.view());
  }

  single(column: Column, kind: Kind, bytes: Buffer, start: number, end: number): void {
    const writer = this.#writer;
    const numbers = this.#numbers;
    const { dtype, key } = column;
    if (dtype === "string") {
      const file = this.#fileOf(column, kind, bytes, start, end);
      if (file) writer.string(key, file, 0, file.length);
      else writer.string(key, bytes, start, end);
    } else if (this.#readNumber(column, bytes, start, end)) {
      if (dtype === "int64") writer.int64(key, numbers.low, numbers.high);
      else writer.float(key, bitsOf(numbers.value));
    }
  }

  openList({ part, key }: Column): void {
    if (part === "features") this.#writer.openEntry(key);
    else this.#writer.openStep();
    this.#writer.openList(key);
  }

  item(column: Column, kind: Kind, bytes: Buffer, start: number, end: number): void {
    const writer = this.#writer;
    const numbers = this.#numbers;
    const { dtype } = column;
    if (dtype === "string") {
      const file = this.#fileOf(column, kind, bytes, start, end);
      if (file) writer.addString(file, 0, file.length);
      else writer.addString(bytes, start, end);
    } else if (this.#readNumber(column, bytes, start, end)) {
      if (dtype === "int64") writer.addInt64(numbers.low, numbers.high);
      else writer.addFloat(bitsOf(numbers.value));
    }
  }

  closeList({ part, key }: Column): void {
    this.#writer.closeList(key);
    if (part === "features") this.#writer.closeEntry();
    else this.#writer.close();
  }

  openSteps({ key }: Column): void {
    this.#writer.openEntry(key);
  }

  closeSteps(): void {
    this.#writer.closeEntry();
  }

  #fileOf(column: Column, kind: Kind, bytes: Buffer, start: number, end: number): Uint8Array | undefined {
    if (column.chosenBy !== "--file" || kind === "bytes") return undefined;
    return this.#files.read(bytes.toString("utf8", start, end), this, column);
  }

  /** Returns false for a cell of spaces. */
  #readNumber({ dtype }: Column, bytes: Buffer, start: number, end: number): boolean {
    const numbers = this.#numbers;
    const sort = numbers.read(bytes, start, end, this.short);
    if (sort !== undefined) {
      if (dtype === "float32" || (dtype === "int64" && (sort === "integer" || sort === "whole"))) return true;
      throw changedInput();
    }
    const word = wordSort(bytes, start, end);
    if (word === "blank") return false;
    if (!dtype || (word !== "true" && word !== "false")) throw changedInput();
    numbers.value = numbers.low = Number(word === "true");
    numbers.high = 0;
    return true;
  }
}

/** Chunks of whole frames, each valid until the next is asked for. */
export async function* framesOf(table: Table, files: CellFiles): AsyncGenerator<Uint8Array> {
  const sink = new RecordSink(table, files);
  for await (const _ of table.read(sink)) if (sink.isFull) yield sink.frames.take();
  if (sink.frames.size > 0) yield sink.frames.take();
}
