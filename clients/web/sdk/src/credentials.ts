import { parseAddress } from "./address.js";
import { CODECS } from "./codecs.js";
import { ConnectionLost, Refusal } from "./errors.js";
import type { Credentials, ErrorReply } from "./generated/protocol.js";
import { Socket } from "./socket.js";

const TIMEOUT_MS = 30_000;

/** Get a token for a registered user, to pass to `connect`. It makes no guest. */
export function login(address: string, name: string, password: string): Promise<Credentials> {
  return exchange(address, { type: "login", id: 1, name, password });
}

/** Exchange a one-time code from `Client.transferCode` for a token. */
export function redeem(address: string, code: string): Promise<Credentials> {
  return exchange(address, { type: "redeem", id: 1, code });
}

/** One request on a socket of its own, without `hello`. */
function exchange(address: string, request: object): Promise<Credentials> {
  return new Promise((resolve, reject) => {
    const url = parseAddress(address).socket;
    const timer = setTimeout(() => socket.drop("no answer in time"), TIMEOUT_MS);
    const socket: Socket = new Socket(url, CODECS.msgpack, {
      open: () => socket.send(request),
      message(message) {
        if (message.type !== "ok" && message.type !== "error") return;
        const reply = message as unknown as Credentials | ErrorReply;
        clearTimeout(timer);
        socket.close();
        if (reply.type === "ok") resolve(reply);
        else reject(new Refusal(reply.code, reply.message));
      },
      close(code, reason) {
        clearTimeout(timer);
        reject(new ConnectionLost(`cannot reach ${url}: ${reason || `close code ${code}`}`));
      },
    });
  });
}
