// The dtypes of records that exist, for --like. Unlike `inferSpec`, it reads a stream, and SequenceExamples too.

import { entryFor } from "../../files/collections.ts";
import { FileError, inFile } from "../../files/file-error.ts";
import { recordsIn } from "../../files/records/framing.ts";
import type { Context } from "../../inspect/context.ts";
import { type RecordFile, runsIn } from "../../inspect/records/runs.ts";
import { ExampleScanner } from "../../tensor/example-scanner.ts";
import { type FeatureDType, LIST_DTYPES } from "../../tensor/feature-values.ts";
import { show } from "../../wire/errors.ts";

export type Part = "features" | "featureLists";

/** The first record with each dtype of a name. */
type Seen = Record<Part, Map<FeatureDType, string>>;

export class KnownDTypes {
  readonly #seen = new Map<string, Seen>();

  /** Reads every record, since a rare feature may come last. */
  async learn(file: RecordFile, context: Context): Promise<void> {
    const seenOf = (name: string): Seen =>
      entryFor(this.#seen, name, () => ({ features: new Map(), featureLists: new Map() }));
    const scanner = new ExampleScanner(seenOf, context.limits);
    const { label } = file.place;
    let record = 0;

    function note(dtypes: Seen[Part], list: number): void {
      const dtype = LIST_DTYPES[list];
      if (dtype && !dtypes.has(dtype)) dtypes.set(dtype, `record ${record} of ${label}`);
    }

    for await (const run of runsIn(file, {}, context)) {
      for (const bytes of recordsIn(run)) {
        inFile({ record }, () => scanner.scan(bytes));
        for (const { owner, list } of scanner.features.slice(0, scanner.count)) note(owner.features, list);
        for (const { owner, steps } of scanner.featureLists ?? []) {
          for (const { list } of steps) note(owner.featureLists, list);
        }
        record++;
      }
    }
  }

  /** Throws for a feature of two dtypes. */
  dtypeOf(part: Part, name: string): FeatureDType | undefined {
    const [first, second] = this.#seen.get(name)?.[part] ?? [];
    if (!second) return first?.[0];
    const found = `${first[0]} in ${first[1]} and ${second[0]} in ${second[1]}`;
    throw new FileError("AMBIGUOUS", `expected one dtype for ${show(name)}, found ${found} (pick one with --dtype)`);
  }
}
