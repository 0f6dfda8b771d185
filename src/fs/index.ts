export { localDirectory, localFile } from "./local.ts";
