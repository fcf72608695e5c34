import { decode, encode } from "@msgpack/msgpack";

export type Encoding = "msgpack" | "json";

export interface Codec {
  subprotocol: string;
  encode(message: object): string | Uint8Array<ArrayBuffer>;
  decode(frame: string | ArrayBuffer): unknown;
}

export const CODECS: Record<Encoding, Codec> = {
  msgpack: {
    subprotocol: "wyrmhall.v1.msgpack",
    encode: (message) => encode(message, { ignoreUndefined: true }) as Uint8Array<ArrayBuffer>,
    decode: (frame) => decode(frame as ArrayBuffer),
  },
  json: {
    subprotocol: "wyrmhall.v1.json",
    encode: (message) => JSON.stringify(message),
    decode: (frame) => JSON.parse(frame as string),
  },
};
