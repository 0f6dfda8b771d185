// The dtypes of records that exist, for --like. Unlike `inferSpec`, it reads a stream, and SequenceExamples too.

import { entryFor } from "../../files/collections.ts";
import { FileError, inFile } from "../../files/file-error.ts";
import { recordsIn } from "../../files/records/framing.ts";
import type { Context } from "../../inspect/context.ts";
import { type RecordFile, runsIn } from "../../inspect/records/runs.ts";
import { type Feature, SequenceExample } from "../../messages/index.ts";
import { type FeatureDType, KIND_DTYPES } from "../../tensor/feature-values.ts";
import { show } from "../../wire/errors.ts";

type Part = "features" | "featureLists";

export class KnownDTypes {
  /** For each name, the first record with each of its dtypes. */
  readonly #seen: Record<Part, Map<string, Map<FeatureDType, string>>> = {
    features: new Map(),
    featureLists: new Map(),
  };

  /** Reads every record, since a rare feature may come last. */
  async learn(file: RecordFile, context: Context): Promise<void> {
    const { limits } = context;
    for await (const run of runsIn(file, {}, context)) {
      for (const [at, bytes] of recordsIn(run).entries()) {
        const place = { file: file.place.label, record: run.index + at };
        const { context, featureLists } = inFile(place, () => SequenceExample.decode(bytes, limits));
        for (const [name, feature] of context?.feature ?? []) this.#note("features", name, feature, place);
        for (const [name, { feature: steps }] of featureLists?.featureList ?? []) {
          for (const step of steps) this.#note("featureLists", name, step, place);
        }
      }
    }
  }

  /** Throws for a feature of two dtypes. */
  dtypeOf(part: Part, name: string): FeatureDType | undefined {
    const [first, second] = this.#seen[part].get(name) ?? [];
    if (!second) return first?.[0];
    const found = `${first[0]} in ${first[1]} and ${second[0]} in ${second[1]}`;
    throw new FileError("AMBIGUOUS", `expected one dtype for ${show(name)}, found ${found} (pick one with --dtype)`);
  }

  #note(part: Part, name: string, { kind }: Feature, { file, record }: { file: string; record: number }): void {
    if (!kind) return;
    const dtypes = entryFor(this.#seen[part], name, () => new Map<FeatureDType, string>());
    if (!dtypes.has(KIND_DTYPES[kind.case])) dtypes.set(KIND_DTYPES[kind.case], `record ${record} of ${file}`);
  }
}
