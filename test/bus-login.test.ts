import { execFileSync } from "node:child_process";
import dns from "node:dns";
import { once } from "node:events";
import { readFileSync, writeFileSync } from "node:fs";
import { createServer } from "node:net";
import { join } from "node:path";
import { nkeys } from "@nats-io/transport-node";
import { nats } from "@postern/nats";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { busOptions } from "../cli/src/bus.ts";
import { credsFor } from "./fixtures/bus-creds.ts";
import { busKernel, openClient, openPlain, PATIENT, startServer } from "./fixtures/bus-server.ts";
import { openKernel, tempFolder } from "./kit.ts";

async function expectWorks(server, login) {
  await busKernel(server, { bus: login });
  const client = await openClient(server, undefined, login);
  expect(await client.exec({ code: "return 1" })).toMatchObject({ value: 1 });
}

const refusal = (words) => ({ code: "invalid_config", message: expect.stringContaining(words) });

/** A name that the kernel does not take for loopback, and that leads to this test's own server. */
function foreignName({ port }) {
  const lookup = vi.spyOn(dns, "lookup").mockImplementation((_name, _options, answer) => {
    answer(null, [{ address: "127.0.0.1", family: 4 }]);
  });
  onTestFinished(() => lookup.mockRestore());
  return `nats://bus.test:${port}`;
}

describe("credentials pass through", () => {
  test("a password, given apart or in the URL; a wrong one stops the start, and is not shown", async () => {
    const server = await startServer('authorization { user: ann, password: "p@ss" }');
    await expectWorks(server, { user: "ann", pass: "p@ss" });
    await expectWorks(server, { servers: server.url.replace("//", "//ann:p%40ss@") });
    const error = await busKernel(server, { bus: { servers: server.url.replace("//", "//ann:wrong@") } }).catch(
      (e) => e,
    );
    expect(error).toMatchObject(refusal("Authorization Violation"));
    expect(error.message).not.toContain("wrong");
    await expect(openClient(server)).rejects.toMatchObject({ code: "forbidden" });
  });

  test("a token", async () => {
    await expectWorks(await startServer("authorization { token: sesame }"), { token: "sesame" });
  });

  test("an nkey, given as a seed or in a credentials file", async () => {
    const key = nkeys.createUser();
    const seed = Buffer.from(key.getSeed()).toString();
    const server = await startServer(`authorization { users: [{ nkey: ${key.getPublicKey()} }] }`);
    await expectWorks(server, { nkey: seed });
    const creds = join(tempFolder(), "user.creds");
    writeFileSync(creds, credsFor(key));
    await expectWorks(server, { creds });
  });

  test("a credentials file or a seed's file, as editors and shells save it", async () => {
    const key = nkeys.createUser();
    const server = await startServer(`authorization { users: [{ nkey: ${key.getPublicKey()} }] }`);
    const file = join(tempFolder(), "secret");
    vi.stubEnv("NATS_NKEY", file);
    onTestFinished(() => vi.unstubAllEnvs());
    const forms = [
      (text) => `\ufeff${text.trimEnd().replaceAll("\n", "\r\n")}`,
      (text) => text.replaceAll("\n", " \t\n"),
      (text) => `${text.replaceAll("\n", "\r")}\r\r`,
      (text) => Buffer.from(`\ufeff${text}`, "utf16le"),
    ];
    for (const save of forms) {
      writeFileSync(file, save(credsFor(key)));
      await (await openClient(server, undefined, { creds: file })).close();
      writeFileSync(file, save(`${Buffer.from(key.getSeed())}\n`));
      await (await openClient(server, undefined, busOptions(server.url, {}))).close();
    }
    for (const wrong of ["", key.getPublicKey()]) {
      writeFileSync(file, wrong);
      expect(() => nats({ servers: server.url, creds: file })).toThrow(`${file} does not hold a NATS USER JWT`);
      expect(() => busOptions(server.url, {})).toThrow(`${file}, which must hold only an nkey's seed`);
    }
  });

  test("TLS with a client certificate; an unknown authority stops the start", async () => {
    const [certFile, keyFile] = ["cert.pem", "key.pem"].map((name) => join(tempFolder(), name));
    const request = "req -x509 -nodes -newkey ec -pkeyopt ec_paramgen_curve:P-256 -subj /CN=localhost";
    const names = ["-addext", "subjectAltName=DNS:localhost,IP:127.0.0.1"];
    execFileSync("openssl", [...request.split(" "), ...names, "-out", certFile, "-keyout", keyFile], { stdio: "pipe" });
    const server = await startServer(
      `tls { cert_file: "${certFile}", key_file: "${keyFile}", ca_file: "${certFile}", verify: true, timeout: 10 }`,
    );
    await expectWorks(server, { tls: { caFile: certFile, certFile, keyFile } });
    await expect(busKernel(server)).rejects.toMatchObject(refusal("certificate"));

    const [pem, caFile] = [readFileSync(certFile, "utf8"), join(tempFolder(), "ca.pem")];
    writeFileSync(caFile, `\ufeff${pem.replaceAll("\n", " \r\n")}`);
    await openClient(server, undefined, { tls: { caFile, certFile, keyFile } });
    for (const unread of ["", pem.replaceAll("\n", "\r"), Buffer.from(`\ufeff${pem}`, "utf16le")]) {
      writeFileSync(caFile, unread);
      expect(() => nats({ servers: server.url, tls: { caFile } })).toThrow(
        `tls.caFile cannot be used: ${caFile} has no`,
      );
    }
  });
});

describe("the kernel refuses", () => {
  test("a server without authentication that is not on loopback, with or without credentials of its own", async () => {
    const server = await startServer();
    const servers = foreignName(server);
    await expect(busKernel(server, { bus: { servers } })).rejects.toMatchObject(refusal("no credentials"));
    await expect(busKernel(server, { bus: { servers, token: "x" } })).rejects.toMatchObject(refusal("does not ask"));
    const guarded = await startServer("authorization { token: x }");
    await expectWorks(guarded, { servers: foreignName(guarded), token: "x" });
  });

  test("such a server when it comes up later", async () => {
    const server = await startServer();
    await server.kill();
    const { kernel, logs } = await busKernel(server, { bus: { servers: foreignName(server), token: "x" } });
    await server.start();
    await expect.poll(() => logs.at(-1), PATIENT).toContain("not on loopback");
    const plain = await openPlain(server);
    await expect(plain.ask("postern.approvals.list")).rejects.toThrow("no responders");
    await kernel.exec({ code: "1" });
    await kernel.close();
    expect(await plain.jsm.streams.names().next()).toEqual([]);
  });

  test("a server without JetStream, or without TLS where that is asked for", async () => {
    const server = await startServer("", { jetstream: false });
    await expect(busKernel(server)).rejects.toMatchObject(refusal("JetStream"));
    const servers = server.url.replace("nats:", "tls:");
    await expect(busKernel(server, { bus: { servers } })).rejects.toMatchObject(refusal("tls"));
  });

  test("wrong options, by name", () => {
    const servers = "127.0.0.1";
    const cases = [
      [{}, "servers"],
      [{ servers, server: 1 }, "server"],
      [{ servers: "http://127.0.0.1" }, "URL"],
      [{ servers, prefix: "a.*" }, "prefix"],
      [{ servers, nkey: "x" }, "nkey"],
      [{ servers, stream: { maxAgeMs: 0 } }, "maxAgeMs"],
    ];
    for (const [options, words] of cases) expect(() => nats(options)).toThrow(expect.objectContaining(refusal(words)));
  });
});

test("a server that never answers holds up neither the kernel nor its exit", async () => {
  const sockets = [];
  const silent = createServer((socket) => sockets.push(once(socket.resume(), "close"))).listen(0, "127.0.0.1");
  onTestFinished(() => silent.close());
  await once(silent, "listening");
  const { kernel } = await busKernel({ as: () => `127.0.0.1:${silent.address().port}` });
  await kernel.close();
  expect(await Promise.all(sockets)).not.toEqual([]);
});

test("unloading leaves nothing behind", async () => {
  const server = await startServer();
  const kernel = await openKernel();
  const before = kernel.inspect();
  const plain = await openPlain(server);
  const loaded = await kernel.load(nats({ servers: server.url, user: undefined }));
  expect(await plain.ask("postern.runs.list")).toMatchObject({ ok: true });
  await loaded.unload();
  expect(kernel.inspect()).toEqual(before);
  await expect(plain.ask("$SRV.PING")).rejects.toThrow("no responders");
});
