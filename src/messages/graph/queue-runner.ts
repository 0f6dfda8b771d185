import { defineMessage } from "../../wire/define.ts";
import { type Codec, ENUM_LIST, LEN, type Message, push, REPEATED, STRING, VARINT } from "../../wire/index.ts";
import { Code } from "../errors/error-codes.ts";

/** The ops with which TensorFlow 1 keeps a queue filled from background threads. */
export interface QueueRunnerDef extends Message {
  queueName: string;
  /** One op for each thread, which runs it over and over. */
  enqueueOpName: string[];
  /** Closes the queue and lets waiting enqueues finish. */
  closeOpName: string;
  /** Closes the queue and drops waiting enqueues. */
  cancelOpName: string;
  /** The errors that mean a normal end. None listed means `OUT_OF_RANGE`. */
  queueClosedExceptionTypes: Code[];
}

export const QueueRunnerDef: Codec<QueueRunnerDef> = /* @__PURE__ */ defineMessage<QueueRunnerDef>({
  typeName: "tensorflow.QueueRunnerDef",
  fields: () => ({
    queueName: [1, "string"],
    enqueueOpName: [2, "string", REPEATED],
    closeOpName: [3, "string"],
    cancelOpName: [4, "string"],
    queueClosedExceptionTypes: [5, Code, REPEATED],
  }),
  read(r, m = { queueName: "", enqueueOpName: [], closeOpName: "", cancelOpName: "", queueClosedExceptionTypes: [] }) {
    for (const outer = r.enter(); r.more(outer); ) switch (r.tag()) {
      case (1 << 3) | LEN: m.queueName = STRING.read(r); break;
      case (2 << 3) | LEN: m.enqueueOpName = push(STRING.read(r), m.enqueueOpName); break;
      case (3 << 3) | LEN: m.closeOpName = STRING.read(r); break;
      case (4 << 3) | LEN: m.cancelOpName = STRING.read(r); break;
      case (5 << 3) | LEN: case (5 << 3) | VARINT: m.queueClosedExceptionTypes = ENUM_LIST.read(r, m.queueClosedExceptionTypes); break;
      default: r.unknown(m);
    }
    return m;
  },
  write(w, m) {
    STRING.write(w, 1, m.queueName);
    w.repeated(2, STRING, m.enqueueOpName);
    STRING.write(w, 3, m.closeOpName);
    STRING.write(w, 4, m.cancelOpName);
    ENUM_LIST.write(w, 5, m.queueClosedExceptionTypes);
    w.unknown(m.$unknown);
  },
});
