/** How an operation ended. */
export const Code = {
  OK: 0,
  CANCELLED: 1,
  UNKNOWN: 2,
  /** The argument is wrong whatever state the system is in. */
  INVALID_ARGUMENT: 3,
  DEADLINE_EXCEEDED: 4,
  NOT_FOUND: 5,
  ALREADY_EXISTS: 6,
  PERMISSION_DENIED: 7,
  /** Memory, disk or a quota ran out. */
  RESOURCE_EXHAUSTED: 8,
  /** Something must be put right before the call can work. */
  FAILED_PRECONDITION: 9,
  /** Given up over a conflict with other work; starting over may succeed. */
  ABORTED: 10,
  /** Past the end. Queues and iterators report this when they have no more to give. */
  OUT_OF_RANGE: 11,
  UNIMPLEMENTED: 12,
  /** A fault in the system itself. */
  INTERNAL: 13,
  /** Out of reach for now; the same call may work later. */
  UNAVAILABLE: 14,
  /** Stored data is cut or damaged. */
  DATA_LOSS: 15,
  UNAUTHENTICATED: 16,
  DO_NOT_USE_RESERVED_FOR_FUTURE_EXPANSION_USE_DEFAULT_IN_SWITCH_INSTEAD_: 20,
} as const;
export type Code = number;
