import { type Codec, defineMessage, LEN, type Message, push, VARINT } from "../../wire/index.ts";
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
  fields: () => [
    [1, "queueName", "string"],
    [2, "enqueueOpName", "string", { repeated: true }],
    [3, "closeOpName", "string"],
    [4, "cancelOpName", "string"],
    [5, "queueClosedExceptionTypes", Code, { repeated: true }],
  ],
  read(r, m = { queueName: "", enqueueOpName: [], closeOpName: "", cancelOpName: "", queueClosedExceptionTypes: [] }) {
    for (const outer = r.enter(); r.more(outer); ) switch (r.tag()) {
      case (1 << 3) | LEN: m.queueName = r.string(); break;
      case (2 << 3) | LEN: m.enqueueOpName = push(m.enqueueOpName, r.string()); break;
      case (3 << 3) | LEN: m.closeOpName = r.string(); break;
      case (4 << 3) | LEN: m.cancelOpName = r.string(); break;
      case (5 << 3) | LEN: case (5 << 3) | VARINT: m.queueClosedExceptionTypes = r.packed("enum", m.queueClosedExceptionTypes); break;
      default: r.unknown(m);
    }
    return m;
  },
  write(w, m) {
    w.string(1, m.queueName);
    w.repeated(2, "string", m.enqueueOpName);
    w.string(3, m.closeOpName);
    w.string(4, m.cancelOpName);
    w.packed(5, "enum", m.queueClosedExceptionTypes);
    w.unknown(m.$unknown);
  },
});
