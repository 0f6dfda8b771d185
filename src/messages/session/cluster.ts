import { defineMessage } from "../../wire/define.ts";
import { type Codec, INT32, LEN, MAP, type Message, push, REPEATED, STRING } from "../../wire/index.ts";

/** The processes of a cluster that share a role. */
export interface JobDef extends Message {
  /** Such as `worker` or `ps`. */
  name: string;
  /** Each process's `host:port`, by its task number. */
  tasks: Map<number, string>;
}

export const JobDef: Codec<JobDef> = /* @__PURE__ */ defineMessage<JobDef>({
  typeName: "tensorflow.JobDef",
  fields: () => ({
    name: [1, "string"],
    tasks: [2, "string", { mapKey: "int32" }],
  }),
  read(r, m = { name: "", tasks: new Map() }) {
    for (const outer = r.enter(); r.more(outer); ) switch (r.tag()) {
      case (1 << 3) | LEN: m.name = STRING.read(r); break;
      case (2 << 3) | LEN: MAP.read(r, INT32, STRING, m.tasks); break;
      default: r.unknown(m);
    }
    return m;
  },
  write(w, m) {
    STRING.write(w, 1, m.name);
    MAP.write(w, 2, INT32, STRING, m.tasks);
    w.unknown(m.$unknown);
  },
});

/** All the processes that run one distributed program. */
export interface ClusterDef extends Message {
  job: JobDef[];
}

export const ClusterDef: Codec<ClusterDef> = /* @__PURE__ */ defineMessage<ClusterDef>({
  typeName: "tensorflow.ClusterDef",
  fields: () => ({
    job: [1, JobDef, REPEATED],
  }),
  read(r, m = { job: [] }) {
    for (const outer = r.enter(); r.more(outer); ) switch (r.tag()) {
      case (1 << 3) | LEN: m.job = push(JobDef.read(r), m.job); break;
      default: r.unknown(m);
    }
    return m;
  },
  write(w, m) {
    w.repeated(1, JobDef, m.job);
    w.unknown(m.$unknown);
  },
});
