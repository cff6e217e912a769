import { codeOf } from "@postern/protocol/values";
import { EXIT } from "../exit.ts";

const reader = new AbortController();

/** Aborts when nobody reads standard output any more, as after `| head`. */
export const readerGone: AbortSignal = reader.signal;

/** A closed pipe is no error. Any other failure to write, such as a full disk, is. */
export function watchPipes(): void {
  process.stderr.on("error", () => {});
  process.stdout.on("error", (error) => {
    if (!readerGone.aborted && codeOf(error) !== "EPIPE") {
      note(`error: Cannot write the output: ${error.message}`);
      process.once("exit", () => {
        process.exitCode = EXIT.failed;
      });
    }
    reader.abort();
  });
}

/** A line of the answer, on standard output. The caller escapes it. */
export function print(text = ""): void {
  if (!readerGone.aborted) process.stdout.write(`${text}\n`);
}

/** A line about the answer, on standard error. The caller escapes it. */
export function note(text = ""): void {
  process.stderr.write(`${text}\n`);
}

/** Resolves once the readers have taken all that was written, or have gone. */
export async function flush(): Promise<void> {
  for (const stream of [process.stdout, process.stderr]) {
    await new Promise((resolve) => stream.write("", resolve));
  }
}
