import { codecFor } from "../../src/index.ts";
import { hex } from "../support/bytes.ts";
import { fixturePath, pythonSamples, readJson } from "../support/files.ts";

export const wireCases = readJson(fixturePath("wire-cases.json"));

/** Valid encodings of every message, as { codec, bytes }. */
export const wireSamples = [
  ...pythonSamples().map(({ type, binary }) => ({
    codec: codecFor(type),
    bytes: new Uint8Array(Buffer.from(binary, "base64")),
  })),
  ...wireCases.filter(({ output }) => output).map(({ type, input }) => ({ codec: codecFor(type), bytes: hex(input) })),
];
