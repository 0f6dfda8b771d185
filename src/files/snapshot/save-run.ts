// What `Dataset.save` writes. Each writer fills a run of its own, so writers meet only when they publish.
import { sameBytes } from "../../wire/bytes.ts";
import { type Claim, publish } from "../io/claim.ts";
import { findFile } from "../io/directory.ts";
import { joinPath } from "../io/paths.ts";
import { currentBytes, hasCode } from "../io/versions.ts";
import { isDistributedMetadata } from "./distributed-layout.ts";
import { decodeMetadata, encodeMetadata, findMetadata, newTimestamp } from "./metadata.ts";
import { dataFile, METADATA_FILE, SPEC_FILE, shardFolder } from "./names.ts";
import { refuseToReplace, type SaveJob } from "./save-job.ts";
import { encodeSpec, storedDataTypes } from "./spec-proto.ts";
import { dataFileChunks } from "./write-data-file.ts";

/** The run that a new one would replace. */
function earlierRun(metadata: Uint8Array | undefined): string | undefined {
  if (metadata && isDistributedMetadata(metadata)) refuseToReplace();
  return metadata && joinPath(decodeMetadata(metadata, "").runId);
}

async function switchRun(claim: Claim, runId: string, { encoder }: SaveJob): Promise<void> {
  const [run, earlierSpec] = [earlierRun(claim.seen(METADATA_FILE)), claim.seen(SPEC_FILE)];
  const spec = encodeSpec(encoder.finalSpec());
  const isNewSpec = !earlierSpec || !sameBytes(spec, earlierSpec);
  // The spec and the metadata cannot change in one step, so the earlier run gets a copy of its own spec first.
  if (isNewSpec && run && earlierSpec && !(await findFile(claim.directory, joinPath(run, SPEC_FILE)))) {
    await claim.put(joinPath(run, SPEC_FILE), earlierSpec);
  }
  // Without a lock, a rival's spec may land late, and must not pass for this run's.
  if (!claim.isAlone) await claim.put(joinPath(runId, SPEC_FILE), spec);
  const fields = { runId, dtype: storedDataTypes(encoder.finalSpec()), numElements: encoder.count, finalized: true };

  async function restoreSpec(): Promise<void> {
    // A write can land and still report a failure.
    if ((await findMetadata(claim.directory, ""))?.runId === runId) return;
    await (earlierSpec ? claim.put(SPEC_FILE, earlierSpec) : claim.remove(SPEC_FILE));
  }

  try {
    if (isNewSpec) await claim.put(SPEC_FILE, spec);
    await claim.put(METADATA_FILE, encodeMetadata({ ...fields, creationTimestamp: newTimestamp() }));
  } catch (error) {
    // TensorFlow does not know of the copy.
    if (isNewSpec && !hasCode(error, "CONFLICT")) await restoreSpec().catch(() => {});
    throw error;
  }
}

/** Writes a saved dataset, in place of an earlier one if there is one. */
export async function saveRun(job: SaveJob): Promise<void> {
  const { directory, elements, encoder, compression, signal } = job;
  earlierRun(await currentBytes(directory, METADATA_FILE, { signal }));
  const runId = String(crypto.getRandomValues(new BigUint64Array(1))[0]);
  // One shard, since TensorFlow reads several in an order that depends on its machine.
  const data = joinPath(runId, shardFolder(0), dataFile(0));

  async function removeUnpublished(): Promise<void> {
    const metadata = await currentBytes(directory, METADATA_FILE);
    if (metadata && !isDistributedMetadata(metadata) && earlierRun(metadata) === runId) return;
    await directory.remove(data);
    await directory.remove(joinPath(runId, SPEC_FILE));
  }

  try {
    if (await elements.hasNext()) await directory.write(data, dataFileChunks(elements, compression));
    // Without elements there may be no spec, which is refused before the folder is touched.
    encoder.finalSpec();
    await publish(directory, [METADATA_FILE, SPEC_FILE], { signal, waits: true }, (claim) =>
      switchRun(claim, runId, job),
    );
  } catch (error) {
    await removeUnpublished().catch(() => {});
    throw error;
  }
}
