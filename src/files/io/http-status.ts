import { FileError } from "../file-error.ts";

/** Lets go of a response's body. One branch of a tee settles its cancel only with the other, so this does not wait. */
export function discard(response: Response): void {
  response.body?.cancel().catch(() => {});
}

/** Whether the server says that there is no such file. */
export function isAbsent({ status }: Response): boolean {
  return status === 404 || status === 410;
}

/** The error for a response that holds no file. Its `cause` has the status. */
export function httpError(response: Response, file: string | undefined, hint = ""): FileError {
  discard(response);
  const { status } = response;
  const reason = `expected a file, found HTTP status ${status}${hint}`;
  return new FileError(isAbsent(response) ? "NOT_FOUND" : "IO", reason, { file }, { status });
}

/** Whether the server answered 403. To someone who may not list a bucket, S3 and GCS say that of absent files too. */
export function isForbidden(error: unknown): error is FileError {
  return error instanceof FileError && (error.cause as { status?: number } | undefined)?.status === 403;
}
