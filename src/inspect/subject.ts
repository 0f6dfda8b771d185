import type { Snapshot } from "../files/snapshot/open.ts";
import type { TensorSet } from "../files/tensors.ts";
import type { Tensor } from "../tensor/dtypes.ts";
import type { CheckpointReport } from "./checkpoint.ts";
import { type DataError, faultAt, faultOf, problemOf } from "./faults.ts";
import type { Findings } from "./findings.ts";
import type { FolderReport } from "./folder.ts";
import type { MemmappedReport } from "./memmapped.ts";
import type { FileMessage } from "./messages/detect.ts";
import type { MessageReport } from "./messages/message.ts";
import type { OtherReport } from "./other.ts";
import type { Place } from "./place.ts";
import type { DatasetReport } from "./records/dataset.ts";
import type { RecordsReport } from "./records/file.ts";
import type { RecordFile } from "./records/runs.ts";
import type { Heading } from "./report.ts";
import type { SafetensorsReport } from "./safetensors.ts";
import type { SavedModelReport } from "./saved-model.ts";
import type { SnapshotReport } from "./snapshot.ts";

/** What `inspect` gives. `kind` tells the results apart, and later releases may add kinds. */
export type Inspection =
  | SavedModelReport
  | CheckpointReport
  | SafetensorsReport
  | MemmappedReport
  | SnapshotReport
  | RecordsReport
  | DatasetReport
  | MessageReport
  | FolderReport
  | OtherReport;

/** The weights of a model, in any format. */
export interface Weights {
  tensors(): Promise<TensorSet>;
  /** It also takes the other names that a format has for a tensor. */
  read(name: string): Promise<Tensor>;
  /** The paths of the files that hold them, where those are others than the subject's own. */
  files?: string[];
  /** Why these may not be the weights that the user is after. */
  caveat?: string | undefined;
}

/** What a place turned out to be, and what can be done with it. */
export interface Subject extends Heading<Inspection["kind"]> {
  place: Place;
  /** The folder that was asked for, if it stands for this. `verify` checks all that is in there. */
  folder?: Place;
  /** What a folder of no format holds. */
  items?: Place[];
  summarise(): Promise<Inspection>;
  /** Reads all of it. A fault that ends the check is thrown. */
  verify(findings: Findings): Promise<void>;
  records?: RecordFile;
  snapshot?(): Promise<Snapshot>;
  weights?(): Promise<Weights>;
  message?: FileMessage;
  /** The bytes of a message whose type is not known. */
  raw?: Uint8Array | undefined;
  /** It was not told, but naming a type might read it. */
  mayBeMessage?: boolean | undefined;
  /** Why an `unreadable` one could not be told. */
  fault?: DataError;
  /**
   * What the content is, if it is none of our formats. A `suspect` is what a failure leaves in place of one of ours,
   * such as a Git LFS pointer.
   */
  foreign?: "suspect" | "text" | "protobuf" | "binary" | "device" | undefined;
}

/** `title` is in words that can follow "found". */
export function headingOf<const Kind extends string>({ label }: Place, kind: Kind, title: string): Heading<Kind> {
  return { path: label, kind, title };
}

/** The heading with the facts, or with the fault that kept them from being read. */
export async function withFacts<Head extends Heading<string>, Facts extends object>(
  heading: Head,
  place: Place,
  gather: () => Promise<Facts>,
): Promise<Head & Partial<Facts>> {
  const facts: Partial<Facts> = {};
  try {
    return { ...heading, ...(await gather()) };
  } catch (error) {
    return { ...heading, ...facts, ...problemOf(faultAt(faultOf(error), place)) };
  }
}
