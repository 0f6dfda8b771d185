// What proto2, proto3 and the editions decide differently. A setting holds for all inside its scope, until overridden.
import { refuseValue } from "../wire/errors.ts";
import {
  type FeatureSet,
  FeatureSet_EnumType,
  FeatureSet_FieldPresence,
  FeatureSet_MessageEncoding,
  FeatureSet_RepeatedFieldEncoding,
  type FileDescriptorProto,
} from "./descriptors/index.ts";

export interface Features {
  readonly presence: "explicit" | "implicit" | "required";
  readonly isClosed: boolean;
  readonly isPacked: boolean;
  readonly isDelimited: boolean;
}

const PROTO2: Features = { presence: "explicit", isClosed: true, isPacked: false, isDelimited: false };
const PROTO3: Features = { presence: "implicit", isClosed: false, isPacked: true, isDelimited: false };
const EDITIONS: Features = { presence: "explicit", isClosed: false, isPacked: true, isDelimited: false };

function presenceOf(value: number): Features["presence"] {
  if (value === FeatureSet_FieldPresence.LEGACY_REQUIRED) return "required";
  return value === FeatureSet_FieldPresence.IMPLICIT ? "implicit" : "explicit";
}

/** The features inside a scope with these options. */
export function within(outer: Features, options: { features: FeatureSet | undefined } | undefined): Features {
  if (!options?.features) return outer;
  const { fieldPresence, enumType, repeatedFieldEncoding, messageEncoding } = options.features;
  return {
    presence: fieldPresence ? presenceOf(fieldPresence) : outer.presence,
    isClosed: enumType ? enumType === FeatureSet_EnumType.CLOSED : outer.isClosed,
    isPacked: repeatedFieldEncoding
      ? repeatedFieldEncoding === FeatureSet_RepeatedFieldEncoding.PACKED
      : outer.isPacked,
    isDelimited: messageEncoding ? messageEncoding === FeatureSet_MessageEncoding.DELIMITED : outer.isDelimited,
  };
}

export function featuresOfFile({ name, syntax, edition, options }: FileDescriptorProto): Features {
  if (!syntax || syntax === "proto2") return PROTO2;
  if (syntax === "proto3") return PROTO3;
  // An edition that the descriptors do not list is read as an unknown field. Its defaults could be any.
  if (syntax === "editions" && edition !== undefined) return within(EDITIONS, options);
  return refuseValue(name ?? "descriptorSet", "proto2, proto3 or an edition that tfwire knows", syntax);
}
