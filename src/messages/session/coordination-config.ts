import { defineMessage } from "../../wire/define.ts";
import { BOOL, type Codec, INT32, INT64, LEN, type Message, push, REPEATED, STRING, VARINT } from "../../wire/index.ts";

/** A job whose tasks the coordination service watches. */
export interface CoordinatedJob extends Message {
  name: string;
  numTasks: number;
}

export const CoordinatedJob: Codec<CoordinatedJob> = /* @__PURE__ */ defineMessage<CoordinatedJob>({
  typeName: "tensorflow.CoordinatedJob",
  fields: () => ({
    name: [1, "string"],
    numTasks: [2, "int32"],
  }),
  read(r, m = { name: "", numTasks: 0 }) {
    for (const outer = r.enter(); r.more(outer); ) switch (r.tag()) {
      case (1 << 3) | LEN: m.name = STRING.read(r); break;
      case (2 << 3) | VARINT: m.numTasks = INT32.read(r); break;
      default: r.unknown(m);
    }
    return m;
  },
  write(w, m) {
    STRING.write(w, 1, m.name);
    INT32.write(w, 2, m.numTasks);
    w.unknown(m.$unknown);
  },
});

/** Settings of the service that starts a cluster's tasks together and notices when one fails. */
export interface CoordinationServiceConfig extends Message {
  /** Such as `standalone`. Empty for no service. */
  serviceType: string;
  /** The task that hosts it. */
  serviceLeader: string;
  enableHealthCheck: boolean;
  /** How long to wait for all tasks to join. */
  clusterRegisterTimeoutInMs: bigint;
  /** A task that is silent for this long counts as lost. */
  heartbeatTimeoutInMs: bigint;
  /** How long a task that ends waits for the others. */
  shutdownBarrierTimeoutInMs: bigint;
  /** A task may go away without taking leave. */
  agentDestructionWithoutShutdown: boolean;
  /** Jobs whose failures are not passed on to the rest. */
  recoverableJobs: string[];
  coordinatedJobList: CoordinatedJob[];
  /** A task that was restarted may join again. */
  allowNewIncarnationToReconnect: boolean;
  /** Keeps the service off where TensorFlow would start it by itself. */
  forceDisable: boolean;
  /** Tasks ask the service for errors, in place of being sent them. */
  pollForErrorFromServiceAtStartup: boolean;
  /** Joining ends only once every task has joined. */
  clusterRegisterWithBarrier: boolean;
}

export const CoordinationServiceConfig: Codec<CoordinationServiceConfig> = /* @__PURE__ */ defineMessage<CoordinationServiceConfig>({
  typeName: "tensorflow.CoordinationServiceConfig",
  fields: () => ({
    serviceType: [1, "string"],
    serviceLeader: [2, "string"],
    enableHealthCheck: [3, "bool"],
    clusterRegisterTimeoutInMs: [4, "int64"],
    heartbeatTimeoutInMs: [5, "int64"],
    shutdownBarrierTimeoutInMs: [7, "int64"],
    agentDestructionWithoutShutdown: [8, "bool"],
    recoverableJobs: [9, "string", REPEATED],
    coordinatedJobList: [10, CoordinatedJob, REPEATED],
    allowNewIncarnationToReconnect: [11, "bool"],
    forceDisable: [12, "bool"],
    pollForErrorFromServiceAtStartup: [13, "bool"],
    clusterRegisterWithBarrier: [14, "bool"],
  }),
  read(r, m = {
    serviceType: "", serviceLeader: "", enableHealthCheck: false, clusterRegisterTimeoutInMs: 0n, heartbeatTimeoutInMs: 0n,
    shutdownBarrierTimeoutInMs: 0n, agentDestructionWithoutShutdown: false, recoverableJobs: [], coordinatedJobList: [],
    allowNewIncarnationToReconnect: false, forceDisable: false, pollForErrorFromServiceAtStartup: false, clusterRegisterWithBarrier: false,
  }) {
    for (const outer = r.enter(); r.more(outer); ) switch (r.tag()) {
      case (1 << 3) | LEN: m.serviceType = STRING.read(r); break;
      case (2 << 3) | LEN: m.serviceLeader = STRING.read(r); break;
      case (3 << 3) | VARINT: m.enableHealthCheck = BOOL.read(r); break;
      case (4 << 3) | VARINT: m.clusterRegisterTimeoutInMs = INT64.read(r); break;
      case (5 << 3) | VARINT: m.heartbeatTimeoutInMs = INT64.read(r); break;
      case (7 << 3) | VARINT: m.shutdownBarrierTimeoutInMs = INT64.read(r); break;
      case (8 << 3) | VARINT: m.agentDestructionWithoutShutdown = BOOL.read(r); break;
      case (9 << 3) | LEN: m.recoverableJobs = push(STRING.read(r), m.recoverableJobs); break;
      case (10 << 3) | LEN: m.coordinatedJobList = push(CoordinatedJob.read(r), m.coordinatedJobList); break;
      case (11 << 3) | VARINT: m.allowNewIncarnationToReconnect = BOOL.read(r); break;
      case (12 << 3) | VARINT: m.forceDisable = BOOL.read(r); break;
      case (13 << 3) | VARINT: m.pollForErrorFromServiceAtStartup = BOOL.read(r); break;
      case (14 << 3) | VARINT: m.clusterRegisterWithBarrier = BOOL.read(r); break;
      default: r.unknown(m);
    }
    return m;
  },
  write(w, m) {
    STRING.write(w, 1, m.serviceType);
    STRING.write(w, 2, m.serviceLeader);
    BOOL.write(w, 3, m.enableHealthCheck);
    INT64.write(w, 4, m.clusterRegisterTimeoutInMs);
    INT64.write(w, 5, m.heartbeatTimeoutInMs);
    INT64.write(w, 7, m.shutdownBarrierTimeoutInMs);
    BOOL.write(w, 8, m.agentDestructionWithoutShutdown);
    w.repeated(9, STRING, m.recoverableJobs);
    w.repeated(10, CoordinatedJob, m.coordinatedJobList);
    BOOL.write(w, 11, m.allowNewIncarnationToReconnect);
    BOOL.write(w, 12, m.forceDisable);
    BOOL.write(w, 13, m.pollForErrorFromServiceAtStartup);
    BOOL.write(w, 14, m.clusterRegisterWithBarrier);
    w.unknown(m.$unknown);
  },
});
