import * as tfwire from "../../src/index.ts";
import * as descriptors from "../../src/schema/descriptors/index.ts";
import * as serving from "../../src/serving/index.ts";
import * as wkt from "../../src/wkt/index.ts";
import { descriptorEnums, descriptorMessages, exportName } from "./descriptors.ts";

function entryFor(typeName) {
  if ([...descriptorMessages, ...descriptorEnums].some((type) => type.typeName === typeName)) return descriptors;
  if (typeName.startsWith("google.")) return wkt;
  return typeName.startsWith("tensorflow.serving.") ? serving : tfwire;
}

/** The codec or enum of this full name, from the entry that should export it. */
export const exported = (typeName) => new Map(Object.entries(entryFor(typeName))).get(exportName(typeName));
