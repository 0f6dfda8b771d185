export type { Fault } from "./faults.ts";
export type { Verification } from "./findings.ts";
export { type InspectOptions, inspect, verify } from "./inspect.ts";
export type { Inspection } from "./subject.ts";
