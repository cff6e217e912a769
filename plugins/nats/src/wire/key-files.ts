// The files that a login names, as editors and shells save them. No message quotes their content.
import { readFileSync } from "node:fs";
import { legacyHookDecode } from "@exodus/bytes/encoding-lite.js";

/** For the client's parser, which wants UTF-8, and each line, the last one too, to end in a bare LF. */
export function readCreds(path: string): Buffer {
  const lines = legacyHookDecode(readFileSync(path), "utf-8").split(/\r\n?|\n/);
  const text = lines.map((line) => `${line.trim()}\n`).join("");
  if (/JWT-{3,}\n.*SEED-{3,}\n/s.test(text)) return Buffer.from(text);
  throw new Error(`${path} does not hold a NATS USER JWT block and then a USER NKEY SEED block`);
}

/** Of such a file, OpenSSL would not say which it is, and as an authority it would be passed over in silence. */
export function assertPem(path: string): void {
  if (/-----BEGIN [^\r\n]+-----[ \t]*\r?\n/.test(readFileSync(path, "latin1"))) return;
  throw new Error(`${path} has no line "-----BEGIN ...-----". Save it as PEM, in UTF-8, with LF or CRLF line ends`);
}
