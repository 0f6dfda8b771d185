// shim
export * from "../scalars.ts";
