import { defineMessage } from "../../wire/define.ts";
import { type Codec, LEN, type Message } from "../../wire/index.ts";
import { FeatureLists, Features } from "./feature.ts";

/** One record of training data: what TFRecord files most often hold. */
export interface Example extends Message {
  features: Features | undefined;
}

export const Example: Codec<Example> = /* @__PURE__ */ defineMessage<Example>({
  typeName: "tensorflow.Example",
  fields: () => ({
    features: [1, Features],
  }),
  read(r, m = { features: undefined }) {
    for (const outer = r.enter(); r.more(outer); ) switch (r.tag()) {
      case (1 << 3) | LEN: m.features = Features.read(r, m.features); break;
      default: r.unknown(m);
    }
    return m;
  },
  write(w, m) {
    w.message(1, Features, m.features);
    w.unknown(m.$unknown);
  },
});

/** A record of training data with sequences, such as the frames of a video. */
export interface SequenceExample extends Message {
  /** The features that hold for every step. */
  context: Features | undefined;
  featureLists: FeatureLists | undefined;
}

export const SequenceExample: Codec<SequenceExample> = /* @__PURE__ */ defineMessage<SequenceExample>({
  typeName: "tensorflow.SequenceExample",
  fields: () => ({
    context: [1, Features],
    featureLists: [2, FeatureLists],
  }),
  read(r, m = { context: undefined, featureLists: undefined }) {
    for (const outer = r.enter(); r.more(outer); ) switch (r.tag()) {
      case (1 << 3) | LEN: m.context = Features.read(r, m.context); break;
      case (2 << 3) | LEN: m.featureLists = FeatureLists.read(r, m.featureLists); break;
      default: r.unknown(m);
    }
    return m;
  },
  write(w, m) {
    w.message(1, Features, m.context);
    w.message(2, FeatureLists, m.featureLists);
    w.unknown(m.$unknown);
  },
});
