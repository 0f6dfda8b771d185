import { defineMessage } from "../../wire/define.ts";
import { ALWAYS, type Codec, DOUBLE, I64, INT32, LEN, type Message, OPTIONAL, push, REPEATED, STRING, VARINT } from "../../wire/index.ts";

/** The facts about a request that a log may keep. Each is a bit of `SamplingConfig.attributes`. */
export const SamplingConfig_Attributes = {
  ATTR_DEFAULT: 0,
  ATTR_REQUEST_ORIGIN: 1,
  ATTR_REQUEST_CRITICALITY: 2,
} as const;
export type SamplingConfig_Attributes = number;

/** A rate of logging for some servers only. */
export interface PerTaskSamplingConfig extends Message {
  /** Their data centre. */
  dc: string;
  /** One server there. */
  taskIndex: number | undefined;
  samplingRate: number;
}

export const PerTaskSamplingConfig: Codec<PerTaskSamplingConfig> = /* @__PURE__ */ defineMessage<PerTaskSamplingConfig>({
  typeName: "tensorflow.serving.PerTaskSamplingConfig",
  fields: () => ({
    dc: [1, "string"],
    taskIndex: [2, "int32", OPTIONAL],
    samplingRate: [3, "double"],
  }),
  read(r, m = { dc: "", taskIndex: undefined, samplingRate: 0 }) {
    for (const outer = r.enter(); r.more(outer); ) switch (r.tag()) {
      case (1 << 3) | LEN: m.dc = STRING.read(r); break;
      case (2 << 3) | VARINT: m.taskIndex = INT32.read(r); break;
      case (3 << 3) | I64: m.samplingRate = DOUBLE.read(r); break;
      default: r.unknown(m);
    }
    return m;
  },
  write(w, m) {
    STRING.write(w, 1, m.dc);
    if (m.taskIndex !== undefined) INT32.write(w, 2, m.taskIndex, ALWAYS);
    DOUBLE.write(w, 3, m.samplingRate);
    w.unknown(m.$unknown);
  },
});

/** Which of its requests a server logs. */
export interface SamplingConfig extends Message {
  /** The share of them, from 0 to 1. */
  samplingRate: number;
  /** Bits from `SamplingConfig_Attributes`. */
  attributes: number;
  perTaskSamplingConfigs: PerTaskSamplingConfig[];
}

export const SamplingConfig: Codec<SamplingConfig> = /* @__PURE__ */ defineMessage<SamplingConfig>({
  typeName: "tensorflow.serving.SamplingConfig",
  fields: () => ({
    samplingRate: [1, "double"],
    attributes: [2, "int32"],
    perTaskSamplingConfigs: [3, PerTaskSamplingConfig, REPEATED],
  }),
  read(r, m = { samplingRate: 0, attributes: 0, perTaskSamplingConfigs: [] }) {
    for (const outer = r.enter(); r.more(outer); ) switch (r.tag()) {
      case (1 << 3) | I64: m.samplingRate = DOUBLE.read(r); break;
      case (2 << 3) | VARINT: m.attributes = INT32.read(r); break;
      case (3 << 3) | LEN: m.perTaskSamplingConfigs = push(PerTaskSamplingConfig.read(r), m.perTaskSamplingConfigs); break;
      default: r.unknown(m);
    }
    return m;
  },
  write(w, m) {
    DOUBLE.write(w, 1, m.samplingRate);
    INT32.write(w, 2, m.attributes);
    w.repeated(3, PerTaskSamplingConfig, m.perTaskSamplingConfigs);
    w.unknown(m.$unknown);
  },
});
