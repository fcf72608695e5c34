// Clients that all connect at once. They wait, give up and back off as the Python SDK does.
// They use bare TCP: with a websocket library, this one process would be slower than the server.
import { connect } from "node:net";
import { setTimeout as sleep } from "node:timers/promises";
import { Packr, unpack } from "msgpackr";

const TIMEOUT_MS = 10_000;
const [BINARY, PING, PONG] = [0x82, 0x89, 0x8a];
const HANDSHAKE = [
  "GET /ws HTTP/1.1",
  "Host: localhost",
  "Upgrade: websocket",
  "Connection: Upgrade",
  "Sec-WebSocket-Version: 13",
  `Sec-WebSocket-Key: ${Buffer.alloc(16).toString("base64")}`,
  "\r\n",
].join("\r\n");

const packer = new Packr({ useRecords: false, variableMapSize: true });
const backoffMs = (attempt) => (0.25 + 0.75 * Math.random()) * Math.min(5000, 100 * 2 ** attempt);

/** A frame of under 126 bytes, whose mask is zero. */
function frame(kind, payload = Buffer.alloc(0)) {
  return Buffer.concat([Buffer.of(kind, 0x80 | payload.length, 0, 0, 0, 0), payload]);
}

/** Returns a reader of the server's bytes, which hands on each whole frame of under 64 KiB. */
function frames(onFrame) {
  let unread = Buffer.alloc(0);
  return (data) => {
    unread = Buffer.concat([unread, data]);
    while (unread.length >= (unread[1] === 126 ? 4 : 2)) {
      const [start, length] = unread[1] === 126 ? [4, unread.readUInt16BE(2)] : [2, unread[1]];
      if (unread.length < start + length) return;
      onFrame(unread[0], unread.subarray(start, start + length));
      unread = unread.subarray(start + length);
    }
  };
}

/** Connect, say hello and watch one's table. Resolves to whether all of that worked. */
function attempt({ hostname, port }, { token = null, table }) {
  const requests = [{ type: "hello", token }, ...(table ? [{ type: "watch", table }] : [])];
  const socket = connect(port, hostname);
  const timer = setTimeout(() => socket.destroy(), TIMEOUT_MS);
  const ask = () => socket.write(frame(BINARY, packer.pack({ id: 1, ...requests.shift() })));
  return new Promise((resolve) => {
    const read = frames((kind, payload) => {
      if (kind === PING) socket.write(frame(PONG));
      const type = kind === BINARY && unpack(payload).type;
      if (type === "error") socket.destroy();
      if (type !== "ok") return;
      clearTimeout(timer);
      if (requests.length) ask();
      else resolve(true);
    });
    socket.once("data", (response) => {
      if (!response.includes("HTTP/1.1 101")) return socket.destroy();
      socket.on("data", read);
      ask();
    });
    socket.on("error", () => resolve(false)).on("close", () => resolve(false));
    socket.write(HANDSHAKE);
  });
}

/** For each client, the seconds until it was in, or null if it never was, and its failed tries. */
export function arrive(url, clients, seconds) {
  const [address, began] = [new URL(url), performance.now()];
  const elapsed = () => (performance.now() - began) / 1000;
  const getIn = async (client) => {
    let failures = 0;
    for (; elapsed() < seconds; failures++) {
      await sleep(backoffMs(failures));
      if (await attempt(address, client))
        return { kind: client.kind, seconds: elapsed(), failures };
    }
    return { kind: client.kind, seconds: null, failures };
  };
  return Promise.all(clients.map(getIn));
}
