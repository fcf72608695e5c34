import { parseAddress } from "./address.js";
import { CODECS } from "./codecs.js";
import { ConnectionLost, Refusal } from "./errors.js";
import type { Credentials, ErrorReply, Replies } from "./generated/protocol.js";
import { type Fields, type RequestType, Socket } from "./socket.js";

const TIMEOUT_MS = 30_000;

/** Get a token for a registered user, to pass to `connect`. It makes no guest. */
export function login(address: string, name: string, password: string): Promise<Credentials> {
  return askOnce(address, "login", { name, password });
}

/** Exchange a one-time code from `Client.transferCode` for a token. */
export function redeem(address: string, code: string): Promise<Credentials> {
  return askOnce(address, "redeem", { code });
}

/** One request on a socket of its own, without `hello`. */
export function askOnce<Type extends RequestType>(
  address: string,
  type: Type,
  fields: Fields<Type>,
): Promise<Replies[Type]> {
  return new Promise((resolve, reject) => {
    const url = parseAddress(address).socket;
    const timer = setTimeout(() => socket.drop("no answer in time"), TIMEOUT_MS);
    const socket: Socket = new Socket(url, CODECS.msgpack, {
      open: () => socket.send({ type, id: 1, ...fields }),
      message(message) {
        if (message.type !== "ok" && message.type !== "error") return;
        clearTimeout(timer);
        socket.close();
        if (message.type === "ok") return resolve(message as unknown as Replies[Type]);
        const refusal = message as unknown as ErrorReply;
        reject(new Refusal(refusal.code, refusal.message));
      },
      close(code, reason) {
        clearTimeout(timer);
        reject(new ConnectionLost(`cannot reach ${url}: ${reason || `close code ${code}`}`));
      },
    });
  });
}
