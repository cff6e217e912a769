// Attachments in, and files out.
import { randomBytes } from "node:crypto";
import { mkdirSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { workspace } from "@postern/workspace";
import { expect, test } from "vitest";
import { ANN, BOB, lastSeen, openGateway } from "./gateway-kit.ts";
import { tempFolder } from "./kit.ts";

const REPORT = 'out/Bericht für "dich".pdf';

async function openWorkspace(options = {}) {
  const [root, outside] = [tempFolder(), tempFolder()];
  const bytes = randomBytes(600_000);
  mkdirSync(join(root, "out"));
  for (const [path, content] of [
    [REPORT, bytes],
    ["empty.html", ""],
    [".env", "KEY=1"],
  ])
    writeFileSync(join(root, path), content);
  writeFileSync(join(outside, "a.txt"), "outside");
  symlinkSync(join(outside, "a.txt"), join(root, "link.txt"));
  const kernel = { dataDir: join(root, "data"), ...options.kernel };
  const opened = await openGateway({ plugins: [workspace({ root })], ...options, kernel });
  const peer = await opened.connect();
  const sendFile = (path, fields) => peer.say(`call chat_send_file ${JSON.stringify({ path })}`, fields);
  return { ...opened, root, bytes, peer, sendFile };
}

const FORBIDDEN = ["../a.txt", "/etc/hostname", "link.txt", ".env", "data/postern.db", "out", "missing.txt"];
const filesOf = ({ frames }) => frames.flatMap(({ file }) => file ?? []);

test("a file that the agent sends is described, and only its owner gets it, as it was then", async () => {
  const { url, tokens, root, bytes, peer, sendFile } = await openWorkspace({ chat: { surfaces: { irc: {} } } });
  const [file, ...more] = filesOf(await sendFile(`./${REPORT}`));
  const { fileId } = file;
  const fileName = REPORT.slice(4);
  expect([file, more]).toEqual([
    { fileId, url: `/files/${fileId}`, mimeType: "application/pdf", fileName, size: 600_000, path: REPORT },
    [],
  ]);
  writeFileSync(join(root, REPORT), "changed");

  const download = (user, surface) =>
    fetch(`${url}${file.url}?${new URLSearchParams({ user })}`, {
      headers: { authorization: `Bearer ${tokens[surface]}` },
    });
  const response = await download(ANN, "default");
  expect(bytes.equals(await response.bytes())).toBe(true);
  expect(response.headers.get("content-disposition")).toMatch(/^attachment; filename=/);
  expect(response.headers.get("content-security-policy")).toContain("sandbox");
  const others = await Promise.all([download(BOB, "default"), download(ANN, "irc"), download(ANN, "console")]);
  expect(others.map(({ status }) => status)).toEqual([404, 404, 403]);

  const read = (userId, part) => peer.ask("read_file", { userId, fileId, part });
  const parts = await Promise.all([0, 1, 2].map((part) => read(ANN, part)));
  expect(parts[0].parts).toBe(3);
  expect(bytes.equals(Buffer.concat(parts.map(({ data }) => Buffer.from(data, "base64"))))).toBe(true);
  expect([(await read(BOB, 0)).code, (await read(ANN, 3)).code]).toEqual(["not_found", "not_found"]);
});

test("a resent message gives its file again, even an empty one", async () => {
  const { sendFile, connect } = await openWorkspace();
  const files = filesOf(await sendFile("empty.html", { messageId: "m" }));
  expect(files).toMatchObject([{ size: 0, mimeType: "text/html" }]);
  expect(filesOf(await (await connect()).say('call chat_send_file {"path":"empty.html"}', { messageId: "m" }))).toEqual(
    files,
  );
});

test("what the workspace keeps from scripts can be neither sent nor attached", async () => {
  const { peer, sendFile, root } = await openWorkspace({ chat: { maxFileBytes: 1000 } });
  for (const path of FORBIDDEN) {
    const sent = await sendFile(path);
    expect([filesOf(sent), sent.text], path).toEqual([[], expect.stringContaining("error")]);
    const { last } = await peer.say("See", { attachments: [path] });
    expect(last).toMatchObject({
      code: "invalid_input",
      details: { path },
      message: expect.not.stringContaining(root),
    });
  }
  expect((await sendFile(REPORT)).text).toContain("maxFileBytes");
});

test("attachments reach the model as workspace paths", async () => {
  const { peer, model } = await openWorkspace();
  await peer.say(undefined, { attachments: ["./empty.html"] });
  expect(lastSeen(model)).toEqual(['[Attached the workspace file "empty.html"]']);
});

test("sending a file is no freer than reading one", async () => {
  const denied = await openWorkspace({ kernel: { policy: { deny: ["file_read"] } } });
  expect((await denied.sendFile("empty.html")).text).toContain("file_read is not available");

  const { peer, model } = await openWorkspace({ kernel: { policy: { ask: ["file_read"] } } });
  peer.post('call chat_send_file {"path":"empty.html"}');
  expect((await peer.sees({ type: "approval_request" })).approval.summary).toBe("Send empty.html");
  await peer.ask("update_settings", { userId: BOB, skills: { workspace: false } });
  await peer.say("hi", { userId: BOB });
  expect(model.requests.at(-1).tools.map(({ name }) => name)).toEqual(["pay", "note"]);
});

test("without a workspace, an attachment is refused with the reason", async () => {
  const peer = await (await openGateway()).connect();
  expect((await peer.say("See", { attachments: ["a.txt"] })).last.message).toContain("workspace plugin");
});
