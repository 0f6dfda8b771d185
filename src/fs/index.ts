export { localDirectory } from "./local-directory.ts";
export { localFile } from "./local-file.ts";
