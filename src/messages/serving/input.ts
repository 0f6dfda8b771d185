import { defineMessage } from "../../wire/define.ts";
import { ALWAYS, type Codec, LEN, type Message, member, push, REPEATED } from "../../wire/index.ts";
import { Example } from "../example/example.ts";

/** A batch of Examples that have nothing in common. */
export interface ExampleList extends Message {
  examples: Example[];
}

export const ExampleList: Codec<ExampleList> = /* @__PURE__ */ defineMessage<ExampleList>({
  typeName: "tensorflow.serving.ExampleList",
  fields: () => ({
    examples: [1, Example, REPEATED],
  }),
  read(r, m = { examples: [] }) {
    for (const outer = r.enter(); r.more(outer); ) switch (r.tag()) {
      case (1 << 3) | LEN: m.examples = push(Example.read(r), m.examples); break;
      default: r.unknown(m);
    }
    return m;
  },
  write(w, m) {
    w.repeated(1, Example, m.examples);
    w.unknown(m.$unknown);
  },
});

/** A batch of Examples that share some features. It is also one record of a ranking data set. */
export interface ExampleListWithContext extends Message {
  /** In ranking, the items to put in order. */
  examples: Example[];
  /** The shared features. In ranking, those of the query. */
  context: Example | undefined;
}

export const ExampleListWithContext: Codec<ExampleListWithContext> = /* @__PURE__ */ defineMessage<ExampleListWithContext>({
  typeName: "tensorflow.serving.ExampleListWithContext",
  fields: () => ({
    examples: [1, Example, REPEATED],
    context: [2, Example],
  }),
  read(r, m = { examples: [], context: undefined }) {
    for (const outer = r.enter(); r.more(outer); ) switch (r.tag()) {
      case (1 << 3) | LEN: m.examples = push(Example.read(r), m.examples); break;
      case (2 << 3) | LEN: m.context = Example.read(r, m.context); break;
      default: r.unknown(m);
    }
    return m;
  },
  write(w, m) {
    w.repeated(1, Example, m.examples);
    w.message(2, Example, m.context);
    w.unknown(m.$unknown);
  },
});

/** The Examples that a Classify, Regress or MultiInference call asks about. */
export interface Input extends Message {
  kind:
    | { case: "exampleList"; value: ExampleList }
    | { case: "exampleListWithContext"; value: ExampleListWithContext }
    | undefined;
}

export const Input: Codec<Input> = /* @__PURE__ */ defineMessage<Input>({
  typeName: "tensorflow.serving.Input",
  fields: () => ({
    exampleList: [1, ExampleList, { oneof: "kind" }],
    exampleListWithContext: [2, ExampleListWithContext, { oneof: "kind" }],
  }),
  read(r, m = { kind: undefined }) {
    for (const outer = r.enter(); r.more(outer); ) switch (r.tag()) {
      case (1 << 3) | LEN: m.kind = { case: "exampleList", value: ExampleList.read(r, member(m.kind, "exampleList")) }; break;
      case (2 << 3) | LEN: m.kind = { case: "exampleListWithContext", value: ExampleListWithContext.read(r, member(m.kind, "exampleListWithContext")) }; break;
      default: r.unknown(m);
    }
    return m;
  },
  write(w, m) {
    switch (m.kind?.case) {
      case "exampleList": w.message(1, ExampleList, m.kind.value, ALWAYS); break;
      case "exampleListWithContext": w.message(2, ExampleListWithContext, m.kind.value, ALWAYS); break;
      default: w.unset(m.kind);
    }
    w.unknown(m.$unknown);
  },
});
