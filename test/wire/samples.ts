import { readFileSync } from "node:fs";
import { codecFor } from "../../src/index.ts";
import { hex } from "../support/bytes.ts";
import { fixturePath, readJson } from "../support/files.ts";

export const wireCases = readJson(fixturePath("wire-cases.json"));

/** Valid encodings of every message, as { codec, bytes }. */
export const wireSamples = [
  ...readFileSync(fixturePath("protobuf/samples.jsonl"), "utf8")
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line))
    .map(({ type, binary }) => ({ codec: codecFor(type), bytes: new Uint8Array(Buffer.from(binary, "base64")) })),
  ...wireCases.filter(({ output }) => output).map(({ type, input }) => ({ codec: codecFor(type), bytes: hex(input) })),
];
