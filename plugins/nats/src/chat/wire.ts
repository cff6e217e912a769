// A chat connection over NATS is two streams of JSON lines, and every message of it answers or is a request of the
// surface's. So a reply cannot leave the surface's account, the surface sets the pace, and either side notices a silence.
//
//   <prefix>.chat.<surface>.open                 any kernel answers, with the `<kernel>.<id>` of a new connection
//   <prefix>.chat.<surface>.<kernel>.<id>.send   the next bytes for the kernel
//   <prefix>.chat.<surface>.<kernel>.<id>.pull   is answered with the next bytes for the surface, or in time with none
//   <prefix>.chat.<surface>.<kernel>.<id>.close

/** On an answer: the connection has ended, and no more bytes follow. */
export const CLOSED_HEADER = "Postern-Closed";
/** The longest that a kernel keeps a pull waiting. The pull's body may name a shorter time. */
export const LONGEST_PULL_MS = 5000;

const NEWLINE = 10;

/** Frames on their way out. They leave in pieces that fit a message, wherever that cuts them. */
export class Outbox {
  bytes = 0;
  #pieces: Buffer[] = [];

  add(frame: unknown): void {
    const line = Buffer.from(`${JSON.stringify(frame)}\n`);
    this.#pieces.push(line);
    this.bytes += line.length;
  }

  take(limit: number): Buffer {
    const size = Math.min(limit, this.bytes);
    let count = 0;
    let covered = 0;
    while (covered < size) covered += (this.#pieces[count++] as Buffer).length;
    const taken = this.#pieces.splice(0, count);
    if (covered > size) this.#pieces.unshift((taken.at(-1) as Buffer).subarray(size - covered));
    this.bytes -= size;
    return Buffer.concat(taken, size);
  }
}

/** Puts such pieces together again. */
export class Inbox {
  /** Of the line that is not whole yet. */
  bytes = 0;
  #pieces: Uint8Array[] = [];

  /** Gives the lines that the piece completes. */
  *add(piece: Uint8Array): Generator<Buffer> {
    let start = 0;
    for (let end = piece.indexOf(NEWLINE); end !== -1; end = piece.indexOf(NEWLINE, start)) {
      const line = Buffer.concat([...this.#pieces.splice(0), piece.subarray(start, end)]);
      this.bytes = 0;
      start = end + 1;
      yield line;
    }
    if (start < piece.length) this.#pieces.push(piece.subarray(start));
    this.bytes += piece.length - start;
  }
}
