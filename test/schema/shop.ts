import { codecsFrom } from "../../src/schema/index.ts";
import { fixturePath, readBytes } from "../support/files.ts";

/** The schemas of fixtures/schemas, as protoc compiled them. */
export const shop = codecsFrom(readBytes(fixturePath("schemas/all.binpb")));
