export type { FrozenModel, FrozenTensor } from "../graph/freeze/ends.ts";
export { type FreezeOptions, freezeModel } from "./convert/freeze-model.ts";
export { type TfjsModel, toTfjs } from "./convert/to-tfjs.ts";
