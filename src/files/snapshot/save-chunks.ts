// What `distributed_save` writes. Its chunks have one fixed folder, so a writer holds its claim from start to end.
import { DistributedSnapshotMetadata } from "../../messages/data/snapshot.ts";
import { toText } from "../../reflect/text/to-text.ts";
import { encodeUtf8 } from "../../wire/utf8.ts";
import { FileError } from "../file-error.ts";
import { type Claim, withClaim } from "../io/claim.ts";
import { findFile, listNames } from "../io/directory.ts";
import { joinPath } from "../io/paths.ts";
import { isTemporary } from "../io/writable-directory.ts";
import { chunkName, isChunkName, isDistributedMetadata } from "./distributed-layout.ts";
import { CHUNKS_FOLDER, DONE_FILE, ERROR_FILE, METADATA_FILE, SPEC_FILE } from "./names.ts";
import { refuseToReplace, type SaveJob } from "./save-job.ts";
import { encodeSpec } from "./spec-proto.ts";
import { dataFileChunks } from "./write-data-file.ts";

/** Names our writer for as long as it is unfinished, so that the next one knows the chunks for leftovers. */
const WRITER_FILE = ".tfwire-writer";
/** What only TensorFlow's own service makes. */
const SERVICE_FILES = [ERROR_FILE, "streams", "dataset_def.proto"];

function refuseFile(file: string): never {
  const reason = "expected no file that another program made here, found one (remove it, or pick another folder)";
  throw new FileError("EXISTS", reason, { file });
}

/** The paths of the chunks. TensorFlow would read any other file there as one too, unless its name ends in `.tmp`. */
async function chunksIn({ directory }: Claim): Promise<string[]> {
  const names = (await listNames(directory, CHUNKS_FOLDER)).filter((name) => !name.endsWith(".tmp"));
  return names.map((name) =>
    isChunkName(name) ? joinPath(CHUNKS_FOLDER, name) : refuseFile(`${CHUNKS_FOLDER}/${name}`),
  );
}

/** Refuses a folder that holds more than what an unfinished writer of ours has left. */
async function checkVacant(claim: Claim): Promise<void> {
  const metadata = claim.seen(METADATA_FILE);
  if (claim.seen(DONE_FILE) || (metadata && !isDistributedMetadata(metadata))) refuseToReplace();
  const foreign = (await listNames(claim.directory, "")).find((name) => SERVICE_FILES.includes(name));
  const [chunk] = await chunksIn(claim);
  const unexplained = claim.seen(WRITER_FILE) ? undefined : metadata ? METADATA_FILE : chunk;
  const inTheWay = foreign ?? unexplained;
  // Another writer of ours may have begun since the claim was taken.
  if (inTheWay !== undefined) await claim.check().then(() => refuseFile(inTheWay));
}

/** Removes what this writer or an earlier one of ours has written. */
async function clear(claim: Claim): Promise<void> {
  if (await findFile(claim.directory, METADATA_FILE)) await claim.remove(METADATA_FILE);
  for (const name of await listNames(claim.directory, CHUNKS_FOLDER)) {
    if (isChunkName(name) || isTemporary(name)) await claim.remove(joinPath(CHUNKS_FOLDER, name));
  }
}

async function writeChunks(claim: Claim, job: SaveJob, stream: number, sizeBytes: number): Promise<string[]> {
  const { elements, encoder, compression } = job;
  const paths: string[] = [];
  while (await elements.hasNext()) {
    const before = encoder.count;
    const parts: Uint8Array[] = [];
    for await (const part of dataFileChunks(elements, compression, sizeBytes)) parts.push(part);
    const path = joinPath(CHUNKS_FOLDER, chunkName(stream, paths.length, encoder.count - before));
    await claim.add(path, parts);
    paths.push(path);
  }
  return paths;
}

async function writeAll(claim: Claim, job: SaveJob, sizeBytes: number): Promise<void> {
  const { elements, encoder, compression, signal } = job;
  await checkVacant(claim);
  // A writer whose input fails at once disturbs nobody.
  if (!(await elements.hasNext())) encoder.finalSpec();
  const stream = claim.seen(WRITER_FILE) ? claim.firstNumber() : 0;
  const id = crypto.randomUUID();
  let hasWrittenSpec = false;

  async function undo(): Promise<void> {
    // A write can land and still report a failure.
    if (await findFile(claim.directory, DONE_FILE)) return;
    await clear(claim);
    if (hasWrittenSpec) await claim.remove(SPEC_FILE);
    await claim.remove(WRITER_FILE);
  }

  await claim.put(WRITER_FILE, encodeUtf8(id));
  try {
    await clear(claim);
    const paths = await writeChunks(claim, job, stream, sizeBytes);
    const elementSpec = encodeSpec(encoder.finalSpec());
    hasWrittenSpec = true;
    await claim.put(SPEC_FILE, elementSpec);
    // By this comment, a reader tells the snapshot from a later one of the same spec.
    const metadata = `${toText(DistributedSnapshotMetadata, { elementSpec, compression })}# ${id}\n`;
    await claim.put(METADATA_FILE, encodeUtf8(metadata));
    await claim.keepOnly(paths, await chunksIn(claim));
    signal?.throwIfAborted();
    await claim.put(DONE_FILE, new Uint8Array(0));
  } catch (error) {
    await undo().catch(() => {});
    throw error;
  }
  await claim.remove(WRITER_FILE);
}

/** Writes a distributed snapshot where there is none, in chunks of about `sizeBytes`. */
export function saveChunks(job: SaveJob, sizeBytes: number): Promise<void> {
  const options = { signal: job.signal, waits: false };
  return withClaim(job.directory, [METADATA_FILE, DONE_FILE, WRITER_FILE], options, (claim) =>
    writeAll(claim, job, sizeBytes),
  );
}
