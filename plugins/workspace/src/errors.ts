import { PosternError } from "@postern/kernel";
import { codeOf } from "@postern/protocol/values";

const CAUSES: Record<string, string> = {
  EACCES: "is not accessible: permission denied",
  EDQUOT: "cannot be written: the disk quota is used up",
  EEXIST: "has a file where a folder should be",
  EISDIR: "is a folder",
  ELOOP: "leads into a loop of symbolic links",
  ENAMETOOLONG: "is too long a name",
  ENOENT: "does not exist",
  ENOSPC: "cannot be written: the disk is full",
  ENOTDIR: "has a file where a folder should be",
  EPERM: "is not accessible: permission denied",
  EROFS: "is on a read-only file system",
};

/** An error for the script. Its message must not hold a path of the host. */
export function refusal(message: string): PosternError {
  return new PosternError("tool_error", message);
}

/** `path` is as the script knows it, and `problem` completes the sentence. */
export function pathError(path: string, problem: string): PosternError {
  return refusal(`${JSON.stringify(path)} ${problem}.`);
}

/** Runs `work`, and rewords the system's errors, whose messages hold absolute paths, to name only `path`. */
export async function reportingAs<Result>(path: string, work: () => Promise<Result>): Promise<Result> {
  try {
    return await work();
  } catch (error) {
    const code = codeOf(error);
    if (code === undefined || error instanceof PosternError) throw error;
    throw pathError(path, CAUSES[code] ?? `cannot be used (${code})`);
  }
}
