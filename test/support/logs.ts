// Events as TensorFlow and PyTorch log them.
import { Event, HParamsPluginData, SessionLog_SessionStatus, tensorToProto } from "../../src/index.ts";
import { recordsOf } from "./command.ts";

export const version = (number = 2) => ({
  wallTime: 10,
  what: { case: "fileVersion", value: `brain.Event:${number}` },
});

export const start = (step) => ({
  wallTime: 10,
  step,
  what: { case: "sessionLog", value: { status: SessionLog_SessionStatus.START } },
});

export const summary = (step, ...value) => ({ wallTime: 10, step, what: { case: "summary", value: { value } } });

export const simple = (tag, value) => ({ tag, value: { case: "simpleValue", value } });

export const tensor = (tag, pluginName, dtype, shape, data) => ({
  tag,
  metadata: pluginName ? { pluginData: { pluginName } } : undefined,
  value: { case: "tensor", value: tensorToProto({ dtype, shape, data }) },
});

/** One event for each value, at steps from `first` on. */
export const curve = (tag, values, first = 0) => values.map((value, at) => summary(first + at, simple(tag, value)));

/** As PyTorch logs them, without a tensor. Each value is the `kind` of a `Value`. */
export function hparams(kinds) {
  const values = new Map(Object.entries(kinds).map(([name, kind]) => [name, { kind }]));
  const data = HParamsPluginData.create({ data: { case: "sessionStartInfo", value: { hparams: values } } });
  const pluginData = { pluginName: "hparams", content: HParamsPluginData.encode(data) };
  return summary(0, { tag: "_hparams_/session_start_info", metadata: { pluginData } });
}

/** An event file of these events, and of those in these arrays. */
export const eventFile = (...events) => recordsOf(events.flat().map((event) => Event.encode(Event.create(event))));

/** A job that diverged at step 2, and was started again from there. */
export const restartedRun = async () => ({
  "events.out.tfevents.1": await eventFile(version(), curve("loss", [4, 3, 99, 98])),
  "events.out.tfevents.2": await eventFile(version(), start(2), curve("loss", [2], 2)),
});
