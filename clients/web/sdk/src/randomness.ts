import { sha256 } from "@noble/hashes/sha2.js";
import { bytesToHex, concatBytes, randomBytes, utf8ToBytes } from "@noble/hashes/utils.js";

const WORD_RANGE = 2 ** 32;

/** 128 fresh random bits in hex, for entropy and keys. It works on a plain-HTTP page too. */
export function randomText(): string {
  return bytesToHex(randomBytes(16));
}

export function sha256Hex(text: string): string {
  return bytesToHex(sha256(utf8ToBytes(text)));
}

/** Mix a table's secret with each seat's entropy, in seat order ("" for a seat that sent none). */
export function deriveSeed(secret: string, entropy: readonly string[]): Uint8Array {
  const parts = entropy.map(utf8ToBytes).flatMap((data) => [bigEndian(data.length, 4), data]);
  return sha256(concatBytes(utf8ToBytes(secret), ...parts));
}

/** The server's random stream, for redoing a deal. */
export class Random {
  private drawn = 0;
  private block = new DataView<ArrayBufferLike>(new ArrayBuffer(0));

  constructor(private readonly seed: Uint8Array) {}

  word(): number {
    const index = this.drawn % 8;
    if (index === 0) {
      const hash = sha256(concatBytes(this.seed, bigEndian(this.drawn / 8, 8)));
      this.block = new DataView(hash.buffer, hash.byteOffset);
    }
    this.drawn += 1;
    return this.block.getUint32(4 * index);
  }

  below(bound: number): number {
    if (!Number.isInteger(bound) || bound < 1 || bound > WORD_RANGE) {
      throw new RangeError(`expected a bound from 1 to 2**32, got ${bound}`);
    }
    const limit = WORD_RANGE - (WORD_RANGE % bound);
    let word = this.word();
    while (word >= limit) word = this.word();
    return word % bound;
  }

  shuffle<Item>(items: Item[]): void {
    for (let last = items.length - 1; last > 0; last--) {
      const other = this.below(last + 1);
      [items[last], items[other]] = [items[other] as Item, items[last] as Item];
    }
  }
}

function bigEndian(value: number, length: number): Uint8Array {
  return Uint8Array.from({ length }, (_, place) => value / 256 ** (length - 1 - place));
}
