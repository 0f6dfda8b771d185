export type { Verification } from "./findings.ts";
export type { Inspection } from "./formats/index.ts";
export { type InspectOptions, inspect, verify } from "./inspect.ts";
