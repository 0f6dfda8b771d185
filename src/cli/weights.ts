// The weights at a path, for the commands that take all of them.
import { FileError } from "../files/file-error.ts";
import { MODEL_FILES } from "../files/saved-model/open-saved-model.ts";
import { explained } from "../inspect/faults.ts";
import { type Subject, wrongKind } from "../inspect/format.ts";
import type { ListedTensor } from "../inspect/weights/listed.ts";
import { type Context, withPath } from "./context.ts";
import { displayName } from "./paths.ts";

/** Each weight once, by its name. */
export type Weights = ReadonlyMap<string, ListedTensor>;

async function weightsOf(subject: Subject, name: string, { terminal }: Context): Promise<Weights> {
  const hint = MODEL_FILES.includes(subject.place.name) ? "pass its folder" : "";
  if (!subject.tensors) throw wrongKind("weights, as in a SavedModel, a checkpoint or a frozen graph", subject, hint);
  const { list, caveat } = await subject.tensors();
  if (caveat) await terminal.warn(`${name}: ${caveat}`);
  const weights = await list();
  if (weights.size > 0) return weights;
  throw new FileError("NOT_FOUND", `expected weights, found ${subject.title} without any`);
}

/** Runs `use` on the weights at a path. Faults name that path, even while another one is open too. */
export async function withWeights(
  path: string,
  context: Context,
  use: (weights: Weights) => Promise<void>,
): Promise<void> {
  const name = displayName(path);
  const blame = (error: Error): Promise<never> => Promise.reject(explained(error, name));
  await withPath(path, context, async (subject) => {
    const weights = await weightsOf(subject, name, context);
    const blamed = (tensor: ListedTensor): ListedTensor => ({
      ...tensor,
      read: () => (async () => tensor.read())().catch(blame),
    });
    await use(new Map(Array.from(weights, ([key, tensor]) => [key, blamed(tensor)])));
  }).catch(blame);
}
