// The records of some files, or the elements of a snapshot, as entries to page through.

import { hasCode, inFile } from "../../files/file-error.ts";
import { FRAME_BYTES, framedSize, recordsIn } from "../../files/records/framing.ts";
import { type RecordRun, scanRecords } from "../../files/records/scan.ts";
import type { Snapshot } from "../../files/snapshot/open.ts";
import { Event } from "../../messages/index.ts";
import type { Context } from "../context.ts";
import { attempt, type DataError, faultAt, faultOf, faultText, isDataError, wrongKind } from "../faults.ts";
import { identifyItem } from "../identify.ts";
import type { Place } from "../place.ts";
import type { RecordFile } from "../records/runs.ts";
import { decodeRecord } from "../values.ts";
import { elementParts, partNode, plainNodes, sizeOfParts } from "./fields.ts";
import { bytesNode, messageNodes } from "./nodes.ts";
import type { Batch, Sequence } from "./pager.ts";
import type { Nodes } from "./tree.ts";

/** What there is to see of a record or an element. */
export interface Content {
  fields: Nodes;
  /** The record as the message that it is, where `fields` is a plainer form. */
  message?: Nodes;
  problem?: string;
}

/** A record, an element, or the damage that stands in the place of some. */
export interface Entry {
  /** In bytes. */
  size: number;
  /** Of a record: its file, and where it starts there. */
  file?: string;
  byte?: number;
  open(): Content;
}

/** A file's position among the others, an offset in it, and the number that the record there has in that file. */
export interface RecordMark {
  file: number;
  offset: number;
  record: number;
}

type RecordBatch = Batch<Entry, RecordMark>;

/** A jump back reads at most this much of a plain file in vain, and a terabyte takes 250,000 marks. */
const MARK_BYTES = 0x400000;

/** A failed read says nothing of the data, and another try may succeed, so it is thrown. */
function faultBatch(error: DataError, place: Place, firstRecord = 0): Batch<Entry, never> {
  if (hasCode(error, "IO", "CHANGED")) throw error;
  const fault = faultAt(error, place);
  const problem = faultText({ ...fault, record: fault.record === undefined ? undefined : firstRecord + fault.record });
  return { count: 1, take: () => ({ size: 0, open: () => ({ fields: [], problem }) }) };
}

function recordContent(
  { codec, place }: RecordFile,
  bytes: Uint8Array,
  at: { record: number; offset: number },
  context: Context,
): Content {
  const asBytes = (): Nodes => [bytesNode("bytes", undefined, bytes, true)];
  if (!codec) return { fields: asBytes() };
  const content = attempt(() =>
    inFile(at, (): Content => {
      const decoded = decodeRecord(codec, bytes, context.limits);
      const message = messageNodes(decoded.codec, decoded.message, context);
      const plain = plainNodes(decoded, context);
      return plain ? { fields: plain, message } : { fields: message };
    }),
  );
  return isDataError(content) ? { fields: asBytes(), problem: faultText(faultAt(content, place)) } : content;
}

function recordEntry(
  file: RecordFile,
  bytes: Uint8Array,
  at: { record: number; offset: number },
  context: Context,
): Entry {
  return {
    size: bytes.length,
    file: file.place.label,
    byte: at.offset,
    open: () => recordContent(file, bytes, at, context),
  };
}

function runBatch(file: RecordFile, run: RecordRun, firstRecord: number, context: Context): RecordBatch {
  const { frames, lengths } = run;
  function take(index: number): Entry {
    const start = framedSize(lengths.slice(0, index));
    const own = frames.slice(start, start + FRAME_BYTES + lengths[index]);
    const [bytes] = recordsIn({ frames: own, lengths: [lengths[index]] });
    return recordEntry(file, bytes, { record: firstRecord + run.index + index, offset: run.offset + start }, context);
  }
  const total = file.compression === "" ? file.input.source().file?.size : undefined;
  return { count: lengths.length, take, progress: { file: file.place.label, unit: "byte", done: run.offset, total } };
}

async function* fileBatches(file: RecordFile, from: RecordMark, context: Context): AsyncGenerator<RecordBatch> {
  const faults: DataError[] = [];
  const damage = (): RecordBatch[] => faults.splice(0).map((error) => faultBatch(error, file.place, from.record));
  const onDamage = (error: DataError): void => void faults.push(error);
  // An event file that ends inside a record is most likely still being written.
  const settings = { ...context.limits, offset: from.offset, growing: file.codec === Event, onDamage };
  let nextMark = from.offset;
  try {
    for await (const run of scanRecords(file.input.source(), settings)) {
      yield* damage();
      const isMarked = run.offset >= nextMark;
      // A compressed file can be entered only at its start.
      if (isMarked) nextMark = file.compression ? Number.POSITIVE_INFINITY : run.offset + MARK_BYTES;
      const mark = isMarked ? { file: from.file, offset: run.offset, record: from.record + run.index } : undefined;
      yield { ...runBatch(file, run, from.record, context), mark };
    }
  } catch (error) {
    onDamage(faultOf(error));
  }
  yield* damage();
}

/** The records of these files, one file after another. Damage takes a number, as it does in what `verify` reports. */
export function recordSequence(places: readonly Place[], context: Context): Sequence<Entry, RecordMark> {
  return async function* (from) {
    for (let file = from?.file ?? 0; file < places.length; file++) {
      const item = await identifyItem(places[file], context);
      const start = file === from?.file ? from : { file, offset: 0, record: 0 };
      if (item.records) yield* fileBatches(item.records, start, context);
      else if (item.kind !== "empty") yield faultBatch(item.fault ?? wrongKind("a TFRecord file", item), item.place);
    }
  };
}

/** The elements of a snapshot, up to its first fault. */
export function elementSequence(snapshot: Snapshot, place: Place, context: Context): Sequence<Entry, RecordMark> {
  return async function* () {
    let done = 0;
    try {
      for await (const element of snapshot.elements()) {
        function take(): Entry {
          const parts = elementParts(element, snapshot.elementSpec);
          return { size: sizeOfParts(parts), open: () => ({ fields: parts.map((part) => partNode(part, context)) }) };
        }
        yield { count: 1, take, progress: { file: place.label, unit: "element", done: done++ } };
      }
    } catch (error) {
      yield faultBatch(faultOf(error), place);
    }
  };
}
