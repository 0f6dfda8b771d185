// The commands that a report suggests next.

import { basename, dirname, join } from "node:path";
import { shortKey } from "../../files/checkpoint/names.ts";
import { GRAPH_REGION, REGION_PREFIX } from "../../files/memmapped/open.ts";
import { MODEL_FILES } from "../../files/saved-model/open.ts";
import { DEFAULT_VARIABLE_NAME } from "../../inspect/cells.ts";
import type { Inspection } from "../../inspect/subject.ts";
import { isUrl } from "../paths.ts";
import { pathWord, shellWord } from "./text.ts";

const LONGEST_SAMPLE = 200;

/** A name to show in a sample command. */
export function sampleName(names: Iterable<string>): string | undefined {
  const name = [...names].find((each) => each !== "" && each[0] !== "-" && each.length < LONGEST_SAMPLE);
  return name && shellWord(name);
}

function catSample(path: string, names: string[] = []): string[] {
  const sample = sampleName(names);
  return sample ? [`cat ${path} ${sample}`] : [];
}

function below(folder: string, name: string): string {
  return pathWord(isUrl(folder) ? `${folder.replace(/\/$/, "")}/${name}` : join(folder, name));
}

/** The commands, without `tfwire`. */
export function nextCommands(report: Inspection): string[] {
  const path = pathWord(report.path);
  switch (report.kind) {
    case "savedModel":
    case "checkpoint": {
      const names = report.variables?.map(({ ownName, keys }) =>
        ownName === DEFAULT_VARIABLE_NAME ? shortKey(keys[0]) : ownName,
      );
      return !names || (report.kind === "checkpoint" && report.dataFiles === 0)
        ? []
        : [...catSample(path, names), `verify ${path}`];
    }
    case "safetensors":
      return catSample(
        path,
        report.tensors?.map(({ name }) => name),
      );
    case "memmapped":
      return catSample(
        path,
        report.regions?.flatMap(({ name }) => (name === GRAPH_REGION ? [] : name.replace(REGION_PREFIX, ""))),
      );
    case "snapshot":
      return report.problem ? [] : [`cat ${path} --limit 3`];
    case "records":
    case "dataset":
      return [
        ...(report.scalars?.length ? [`scalars ${path}`] : []),
        ...(report.content && !report.type ? [`decode --raw ${path}`] : []),
        ...(report.problem ? [`verify ${path}`] : report.records > 0 ? [`cat ${path} --limit 3`] : []),
      ];
    case "message": {
      const model =
        report.graphs && MODEL_FILES.includes(basename(report.path))
          ? [`inspect ${pathWord(dirname(report.path))}`]
          : [];
      return [
        ...catSample(
          path,
          report.constants?.map(({ name }) => name),
        ),
        ...model,
        `decode ${path}`,
      ];
    }
    case "folder": {
      const sample =
        report.items.findLast(({ kind }) => kind === "savedModel" || kind === "checkpoint") ?? report.items[0];
      return [
        ...(sample ? [`inspect ${below(report.path, sample.name)}`] : []),
        ...(report.logs ? [`scalars ${path}`] : []),
      ];
    }
    default:
      return report.partOf
        ? [`inspect ${pathWord(report.partOf)}`]
        : report.content
          ? [`decode --type NAME ${path}`]
          : [];
  }
}
