export { localDirectory } from "./directory.ts";
export { localFile } from "./file.ts";
