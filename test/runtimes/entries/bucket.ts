// A Worker that uses R2. The path of a request names what it does.
import { bucketDirectory, openShards, readRecords, writeRecords, writeShards } from "../../../src/files/index.ts";

function* records(count, size, fill) {
  for (let at = 0; at < count; at++) yield new Uint8Array(size).fill(fill ?? at);
}

const JOBS = {
  async stream(bucket) {
    await bucketDirectory(bucket, "data").write("large", writeRecords(records(8192, 4096)));
    let [calls, count, wrong] = [0, 0, 0];
    const counted = new Proxy(bucket, {
      get:
        (_, name) =>
        (...args) =>
          ++calls && bucket[name](...args),
    });
    for await (const record of readRecords(await bucketDirectory(counted, "data").open("large"))) {
      if (record.length !== 4096 || record[4095] !== count++ % 256) wrong++;
    }
    return { calls, count, wrong };
  },

  async race(bucket) {
    const write = (id) => writeShards(bucketDirectory(bucket, "race"), "train", records(12, 9, id), { count: id });
    await write(4);
    const outcomes = await Promise.all(
      [2, 3].map((id) =>
        write(id).then(
          () => id,
          ({ code }) => code,
        ),
      ),
    );
    const fills = [];
    for await (const record of (await openShards(bucketDirectory(bucket, "race"))).records()) fills.push(record[0]);
    return { outcomes, fills, keys: (await bucket.list({ prefix: "race/" })).objects.length };
  },

  async change(bucket) {
    const directory = bucketDirectory(bucket);
    await directory.write("file", records(1, 9, 1));
    const file = await directory.open("file");
    const part = [...(await file.read(7, 5))];
    await directory.write("file", records(1, 9, 2));
    return { part, later: await file.read(0, 1).catch(({ code }) => code) };
  },

  async list(bucket) {
    for (let at = 0; at < 1001; at++) await bucket.put(`many/${at}`, "");
    return (await bucketDirectory(bucket).list("many")).length;
  },
};

export default {
  fetch: async ({ url }, { BUCKET }) => Response.json(await JOBS[new URL(url).pathname.slice(1)](BUCKET)),
};
