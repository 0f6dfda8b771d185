import type { Format } from "../format.ts";
import { checkpoint } from "./checkpoint.ts";
import type { FolderReport } from "./folder.ts";
import { memmapped } from "./memmapped.ts";
import { message } from "./message.ts";
import { other } from "./other.ts";
import { records } from "./records.ts";
import { safetensors } from "./safetensors.ts";
import { savedModel } from "./saved-model.ts";
import { snapshot } from "./snapshot.ts";

/** Every format. Where two would take the same thing at the same step, the earlier one does. */
export const FORMATS = [savedModel, snapshot, records, safetensors, other, checkpoint, memmapped, message] as const;

type ReportOf<Each> = Each extends Format<infer Report> ? Report : never;

/** What `inspect` gives. `kind` tells the results apart, and later releases may add kinds. */
export type Inspection = ReportOf<(typeof FORMATS)[number]> | FolderReport;
