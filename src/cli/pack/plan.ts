import { plural } from "../../inspect/wording.ts";
import type { FeatureDType } from "../../tensor/feature-values.ts";
import { show } from "../../wire/errors.ts";
import { Converter, type Converters, recordOf } from "./convert.ts";
import type { KnownDTypes } from "./like.ts";
import type { Table } from "./rows.ts";
import { dtypeFlag, type Survey } from "./survey.ts";

const PARTS = ["features", "featureLists"] as const;

export interface Choices {
  dtypes: Map<string, FeatureDType>;
  like: KnownDTypes | undefined;
}

/** How a table becomes records. `tables` and `warnings` are whole once the records have been read. */
export interface Plan {
  records(): AsyncGenerator<Uint8Array>;
  tables(): Record<(typeof PARTS)[number], object[]>;
  warnings(): string[];
}

function convertersOf(table: Table, survey: Survey, { dtypes, like }: Choices): Converters {
  const converters: Converters = { features: new Map(), featureLists: new Map() };
  for (const part of PARTS) {
    for (const [name, column] of survey[part]) {
      const dtype = dtypes.get(name) ?? like?.dtypeOf(part, name);
      const chosenBy = dtypes.has(name) ? "--dtype" : dtype ? "--like" : "values";
      converters[part].set(name, new Converter(dtype ? { dtype } : column.infer(), chosenBy, table.decimal));
    }
  }
  return converters;
}

function* warningsOf(name: string, converter: Converter, hasLike: boolean): Generator<string> {
  const { dtype, chosenBy, rounded, firstRounded } = converter;
  if (hasLike && dtype && chosenBy === "values") yield `--like has no ${show(name)}, so its values made it ${dtype}`;
  if (rounded === 0 || chosenBy === "--dtype") return;
  const hint = `${dtypeFlag(name, "string")} keeps every digit`;
  yield `float32 rounded ${plural(rounded, "number")} of ${show(name)}: ${firstRounded} (${hint})`;
}

/** Throws if a column's dtype cannot be told. */
export function planOf(table: Table, survey: Survey, choices: Choices): Plan {
  const converters = convertersOf(table, survey, choices);
  const rowsOf = (part: (typeof PARTS)[number]): object[] =>
    Array.from(survey[part], ([name, { rows, lengths }]) => {
      const { dtype, chosenBy, reason, rounded } = converters[part].get(name) as Converter;
      return {
        name,
        dtype,
        records: rows,
        length: lengths.range(Number),
        chosenBy,
        rounded: rounded || undefined,
        reason,
      };
    });
  return {
    async *records() {
      for await (const rows of table.rows()) for (const row of rows) yield recordOf(row, converters);
    },
    tables: () => ({ features: rowsOf("features"), featureLists: rowsOf("featureLists") }),
    warnings: () =>
      PARTS.flatMap((part) =>
        [...converters[part]].flatMap(([name, each]) => [...warningsOf(name, each, !!choices.like)]),
      ),
  };
}
