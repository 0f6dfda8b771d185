import { Event } from "../../messages/summary/event.ts";
import { DataClass, type Summary_Value } from "../../messages/summary/summary.ts";
import type { TensorProto } from "../../messages/tensor/tensor.ts";
import { findDType } from "../../tensor/dtypes.ts";
import { elementCount, partialShapeOf } from "../../tensor/shape.ts";
import { tensorFromProto } from "../../tensor/tensor-proto.ts";
import { isNarrowFloat, toFloat32 } from "../../tensor/to-float32.ts";
import { member } from "../../wire/lists.ts";
import { FileError } from "../file-error.ts";
import type { Source } from "../io/source.ts";
import { decodeRecords } from "../records/read-records.ts";
import type { RecordOptions } from "../records/scan.ts";

/** One point of a curve. */
export interface ScalarPoint {
  tag: string;
  step: bigint;
  /** Seconds since 1970. */
  wallTime: number;
  value: number;
}

/** Any message decodes as an Event of unknown fields, so a file of Examples would pass for a log with nothing in it. */
function decodeEvent(record: Uint8Array, { maxDepth }: RecordOptions): Event {
  const event = Event.decode(record, { maxDepth });
  if (!event.$unknown || event.wallTime !== 0 || event.step !== 0n || event.what) return event;
  throw new FileError("BAD_FORMAT", "expected an Event, found another message, such as an Example");
}

/** Yields the events of a TensorBoard event file. */
export function readEvents(source: Source, options: RecordOptions = {}): AsyncGenerator<Event> {
  return decodeRecords(source, options, (record) => decodeEvent(record, options));
}

function numberIn(proto: TensorProto): number | undefined {
  const info = findDType(proto.dtype);
  if (!info?.Data || info.lanes > 1 || elementCount(partialShapeOf(proto.tensorShape) ?? []) !== 1) return undefined;
  const tensor = tensorFromProto(proto);
  return Number((isNarrowFloat(tensor.dtype) ? toFloat32(tensor) : tensor.data)[0]);
}

/** Makes the function that picks the scalars out of each event of one file, in turn. */
export function scalarPicker(): (event: Event) => ScalarPoint[] {
  // Only a tag's first value has to say what it is. Reading may resume after that, so one that never says counts.
  const otherTags = new Set<string>();

  function pick({ tag, metadata, value }: Summary_Value): number | undefined {
    const plugin = metadata?.pluginData?.pluginName;
    if (plugin === "scalars" || metadata?.dataClass === DataClass.DATA_CLASS_SCALAR) otherTags.delete(tag);
    else if (plugin) otherTags.add(tag);
    return value?.case === "tensor" && !otherTags.has(tag) ? numberIn(value.value) : member(value, "simpleValue");
  }

  return ({ what, step, wallTime }) =>
    (member(what, "summary")?.value ?? []).flatMap((each) => {
      const value = pick(each);
      return value === undefined ? [] : { tag: each.tag || each.nodeName, step, wallTime, value };
    });
}

/** Yields the scalars of an event file, whether TensorFlow 1, TensorFlow 2 or PyTorch wrote them. */
export async function* readScalars(source: Source, options: RecordOptions = {}): AsyncGenerator<ScalarPoint> {
  const pick = scalarPicker();
  for await (const scalars of decodeRecords(source, options, (record) => pick(decodeEvent(record, options))))
    yield* scalars;
}
