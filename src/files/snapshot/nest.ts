import type { OwnedTensor, Tensor } from "../../tensor/dtypes.ts";
import { checkComponents, type Limits, OPTIONAL_VARIANT, shareOf, tensorsFrom, variantsOf } from "./components.ts";
import { readRagged, readSparse } from "./composite.ts";
import { childrenOf, componentSpecs, type Element, type ElementSpec } from "./element.ts";

/** Makes the function that builds an element from components that `checkComponents` has passed. */
export function nester(spec: ElementSpec, options: Limits): (components: Iterator<Tensor>) => Element<OwnedTensor> {
  switch (spec.kind) {
    case "none":
      return () => null;
    case "tensor":
      return (components) => components.next().value;
    case "ragged":
      return (components) => readRagged(components.next().value, spec, options);
    case "sparse":
      return (components) => readSparse(components.next().value, spec, options);
    case "optional": {
      const nestValue = nester(spec.value, options);
      const specs = componentSpecs(spec.value);
      return (components) => {
        const [variant] = variantsOf(components.next().value, OPTIONAL_VARIANT, 1);
        if (!variant.metadata[0]) return { kind: "optional", value: undefined };
        const parts = tensorsFrom(variant.tensors, options);
        checkComponents(parts, specs);
        return { kind: "optional", value: nestValue(parts.values()) };
      };
    }
  }
  const specs = childrenOf(spec) ?? [];
  const children = specs.map(([key, child]) => [key, nester(child, shareOf(options, specs.length))] as const);
  if (spec.kind === "tuple") return (components) => children.map(([, nest]) => nest(components));
  return (components) => Object.fromEntries(children.map(([key, nest]) => [key, nest(components)]));
}
