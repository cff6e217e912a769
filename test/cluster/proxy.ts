// Stands between a kernel and its server, and loses what the test says.
import { once } from "node:events";
import { connect, createServer } from "node:net";
import { onTestFinished } from "vitest";

export async function startProxy(port) {
  const sockets = new Set();
  let trap = null;
  let isDown = false;
  const cut = () => {
    for (const socket of sockets) socket.destroy();
  };
  const server = createServer((client) => {
    const upstream = connect({ port, host: "127.0.0.1", noDelay: true });
    for (const socket of [client, upstream]) {
      sockets.add(socket.on("error", () => {}).on("close", () => sockets.delete(socket)));
    }
    if (isDown) return cut();
    upstream.pipe(client);
    client.on("close", () => upstream.end());
    client.on("data", (chunk) => {
      upstream.write(chunk);
      if (!trap || !chunk.includes(trap.text)) return;
      upstream.unpipe(client);
      upstream.resume();
      client.destroy();
      isDown = trap.staysDown;
      trap.sprung();
      trap = null;
    });
  }).listen(0, "127.0.0.1");
  await once(server, "listening");
  onTestFinished(() => {
    cut();
    server.close();
  });
  return {
    url: `nats://127.0.0.1:${server.address().port}`,
    /** The next message with this text reaches the server, and its answer does not come back. */
    loseAnswerTo: (text, { staysDown = false } = {}) =>
      new Promise((sprung) => {
        trap = { text, staysDown, sprung };
      }),
    down() {
      isDown = true;
      cut();
    },
    up() {
      isDown = false;
    },
  };
}
