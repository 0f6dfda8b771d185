// Reads many ranges of files in few calls, since over HTTP each call is a request.

import type { AbortOptions } from "./abort.ts";
import { type RandomAccessFile, readRange } from "./source.ts";

/** Some bytes of a file. */
export interface ByteRange {
  file: RandomAccessFile;
  offset: number;
  length: number;
}

/** Passing over this much takes about as long as one more request. */
const MAX_GAP_BYTES = 0x40000;
/** A joined read is in memory beside the copies that are cut from it. */
const MAX_RUN_BYTES = 0x1000000;

function isInside({ file, offset, length }: ByteRange): boolean {
  return offset >= 0 && length >= 0 && offset + length <= file.size;
}

function continues(run: readonly ByteRange[], next: ByteRange): boolean {
  const last = run[run.length - 1];
  const gap = next.offset - last.offset - last.length;
  const isNear = next.file === last.file && gap >= 0 && gap <= MAX_GAP_BYTES;
  return isNear && isInside(last) && isInside(next) && next.offset + next.length - run[0].offset <= MAX_RUN_BYTES;
}

/** Groups ranges, in the order given, into runs that one read each can fetch. */
export function* runsOf<Each extends ByteRange>(ranges: Iterable<Each>): Generator<Each[]> {
  let run: Each[] = [];
  for (const range of ranges) {
    if (run.length > 0 && !continues(run, range)) {
      yield run;
      run = [];
    }
    run.push(range);
  }
  if (run.length > 0) yield run;
}

/** The bytes of each range of a run, in memory of their own. */
export async function readRun(run: readonly ByteRange[], options: AbortOptions): Promise<Uint8Array[]> {
  const { file, offset: start } = run[0];
  const last = run[run.length - 1];
  const bytes = await readRange(file, start, last.offset + last.length - start, options);
  // A directory in memory hands out views of its files, which a change to a tensor must not reach.
  if (run.length === 1 && bytes.length === bytes.buffer.byteLength && bytes.length < file.size) return [bytes];
  return run.map(({ offset, length }) => bytes.slice(offset - start, offset - start + length));
}

/** A range's share of a stream. */
export interface RangeChunk<Each> {
  range: Each;
  bytes: Uint8Array;
  isFirst: boolean;
  isLast: boolean;
}

function* cut<Each extends ByteRange>(ranges: Iterable<Each>): Generator<ByteRange & Omit<RangeChunk<Each>, "bytes">> {
  for (const range of ranges) {
    // One that leaves its file stays whole, so that the error tells its true size.
    const step = isInside(range) ? MAX_RUN_BYTES : Number.POSITIVE_INFINITY;
    for (let done = 0, isLast = false; !isLast; done += step) {
      isLast = done + step >= range.length;
      const length = Math.min(step, range.length - done);
      yield { file: range.file, offset: range.offset + done, length, range, isFirst: done === 0, isLast };
    }
  }
}

/** The bytes of ranges of any size, in order and a little at a time. Even an empty range has a chunk. */
export async function* rangeChunks<Each extends ByteRange>(
  ranges: Iterable<Each>,
  options: AbortOptions,
): AsyncGenerator<RangeChunk<Each>> {
  for (const run of runsOf(cut(ranges))) {
    const parts = await readRun(run, options);
    for (const [at, chunk] of run.entries()) yield { ...chunk, bytes: parts[at] };
  }
}

export async function* bytesIn(chunks: AsyncIterable<{ bytes: Uint8Array }>): AsyncGenerator<Uint8Array> {
  for await (const { bytes } of chunks) yield bytes;
}
