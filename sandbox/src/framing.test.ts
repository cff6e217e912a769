import { once } from "node:events";
import { PassThrough } from "node:stream";
import * as fc from "fast-check";
import { expect, test } from "vitest";
import { readFrames, writeFrame } from "./framing.ts";

async function read(chunks, maxChars = 1e6, onFrame = () => {}) {
  const socket = new PassThrough();
  const frames = [];
  readFrames(socket, maxChars, (...frame) => {
    frames.push(frame);
    onFrame();
  });
  const failure = once(socket, "close").then(
    () => undefined,
    (error) => error,
  );
  for (const chunk of chunks) socket.write(chunk);
  socket.end();
  return { frames, error: await failure };
}

test("frames come back whole and in order, wherever their bytes are split", async () => {
  const body = fc.string({ unit: fc.constantFrom("a", "\t", "\r", "€", "😀") });
  const head = fc.array(fc.string({ unit: fc.constantFrom("a", "\t", "\n", "😀", "\ud800") }));
  const frame = fc.tuple(fc.nat(), fc.record({ kind: fc.constant("slice"), head }), body);
  await fc.assert(
    fc.asyncProperty(fc.array(frame), fc.integer({ min: 1, max: 60 }), async (frames, step) => {
      let text = "";
      for (const sent of frames) writeFrame({ write: (line) => (text += line) }, ...sent);
      const bytes = Buffer.from(text);
      const chunks = [];
      for (let at = 0; at < bytes.length; at += step) chunks.push(bytes.subarray(at, at + step));
      expect(await read(chunks)).toEqual({ frames, error: undefined });
    }),
    { seed: 22 },
  );
});

test.each(["", "slice", "slice\t1", "slice\t1\tnull", "slice\t1\t{\tbody"])(
  "the malformed frame %j destroys the socket, after the frames before it",
  async (line) => {
    const { frames, error } = await read([`pong\t0\tnull\t\n${line}\npong\t0\tnull\t\n`]);
    expect(frames).toHaveLength(1);
    expect(error).toBeInstanceOf(Error);
  },
);

test("a frame that grows past the limit destroys the socket, and many small ones do not", async () => {
  expect((await read(["slice\t1\tnull\t", "x".repeat(60), "x".repeat(60)], 100)).error.message).toMatch(/too large/);
  expect((await read(["pong\t0\tnull\t\n".repeat(50)], 100)).frames).toHaveLength(50);
});

test("a throw from the reader destroys the socket", async () => {
  const { error } = await read(["pong\t0\tnull\t\n"], 100, () => JSON.parse("{"));
  expect(error).toBeInstanceOf(SyntaxError);
});
