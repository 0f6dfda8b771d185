import { notFound } from "../files/file-error.ts";
import type { WeightFiles } from "../files/find/safetensors.ts";
import type { RandomAccessFile } from "../files/io/source.ts";
import { isKnownDType } from "../files/safetensors/header.ts";
import {
  lostTensor,
  openWeightFiles,
  readPart,
  type SafetensorsPart,
  safetensorsOf,
} from "../files/safetensors/open.ts";
import type { Context } from "./context.ts";
import { faultOf } from "./faults.ts";
import type { Findings } from "./findings.ts";
import { type Place, placeAt } from "./place.ts";
import type { Heading } from "./report.ts";
import { headingOf, type Subject, withFacts } from "./subject.ts";
import { type TensorFacts, tensorFacts, totalFacts } from "./weights.ts";
import { plural } from "./wording.ts";

/** What `inspect` gives for safetensors, of one file or of several. */
export interface SafetensorsReport extends Heading<"safetensors"> {
  /** Only if there are several. */
  files?: number;
  size?: number;
  tensorCount?: number;
  values?: number;
  /** In bytes. */
  dataSize?: number;
  metadata?: { key: string; value: string }[];
  tensors?: TensorFacts[];
}

function summarise(
  parts: readonly SafetensorsPart[],
  { limits }: Context,
): Omit<SafetensorsReport, "path" | "kind" | "title"> {
  const { tensors, metadata } = safetensorsOf(parts, limits);
  return {
    files: parts.length > 1 ? parts.length : undefined,
    size: parts.reduce((sum, { file }) => sum + file.size, 0),
    tensorCount: tensors.size,
    ...totalFacts(tensors.values()),
    metadata: Object.entries(metadata).map(([key, value]) => ({ key, value })),
    tensors: tensorFacts(tensors),
  };
}

/** The format has no checksums. Beyond the header, only a bool's bytes can be wrong. */
async function verifyPart(part: SafetensorsPart, place: Place, findings: Findings, { limits }: Context): Promise<void> {
  for (const [name, { dtype, read }] of safetensorsOf([part], limits).tensors) {
    try {
      if (dtype === "bool") await read();
      if (isKnownDType(dtype)) findings.parsed("tensor");
      else findings.skip(place, name);
    } catch (error) {
      findings.fault(faultOf(error), place, name);
    }
  }
}

function subjectOf(
  place: Place,
  title: string,
  files: string[],
  open: () => Promise<SafetensorsPart[]>,
  context: Context,
): Omit<Subject, "verify"> {
  const heading = headingOf(place, "safetensors", title);
  return {
    ...heading,
    place,
    summarise: () => withFacts(heading, place, async () => summarise(await open(), context)),
    async weights() {
      const { tensors, read } = safetensorsOf(await open(), context.limits);
      return { tensors: async () => tensors, read, files };
    },
  };
}

export function safetensorsFile(place: Place, file: RandomAccessFile, context: Context): Subject {
  const open = (): Promise<SafetensorsPart> => readPart(file, context.limits);
  const verify = async (findings: Findings): Promise<void> => verifyPart(await open(), place, findings, context);
  return { ...subjectOf(place, "a safetensors file", [], async () => [await open()], context), verify };
}

/** One set of weights in any number of files. */
export function safetensorsSet(place: Place, set: WeightFiles, context: Context): Subject {
  const { root } = place;
  async function verify(findings: Findings): Promise<void> {
    const parts: SafetensorsPart[] = [];
    for (const [path, listed] of set.files) {
      const isNew = findings.claim(root, path);
      try {
        const file = await root.finder.open(path);
        if (!file) throw notFound(path);
        const part = await readPart(file, context.limits);
        parts.push(part);
        if (isNew) await verifyPart(part, placeAt(root, path), findings, context);
        const fault = lostTensor(part, listed);
        if (fault) findings.fault(fault, place);
      } catch (error) {
        if (isNew) findings.fault(faultOf(error), placeAt(root, path));
      }
    }
    for (const loss of set.lost) findings.fault(loss, place);
    // It refuses a tensor that two files hold.
    safetensorsOf(parts, context.limits);
  }
  const title = `safetensors in ${plural(set.files.size, "file")}`;
  return {
    ...subjectOf(place, title, [set.path, ...set.files.keys()], () => openWeightFiles(root.finder, set), context),
    verify,
  };
}
