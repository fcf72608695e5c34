/** What the load needs of a connection to either server. */
export class Viewer {
  seq = 0;
  heardAt = 0;
  over = false;
  #ids = 0;
  #replies = new Map();
  #waiter = null;

  request(send) {
    return new Promise((resolve, reject) => {
      this.#replies.set(++this.#ids, { resolve, reject });
      send(this.#ids);
    });
  }

  replied(reply) {
    const { resolve, reject } = this.#replies.get(reply.id);
    this.#replies.delete(reply.id);
    if (reply.code) reject(new Error(`${reply.code}: ${reply.message}`, { cause: reply.code }));
    else resolve(reply);
  }

  heard(seq) {
    [this.seq, this.heardAt] = [seq, performance.now()];
    if (this.#waiter && seq >= this.#waiter.seq) {
      this.#waiter.resolve();
      this.#waiter = null;
    }
  }

  reach(seq) {
    if (this.seq >= seq) return undefined;
    return new Promise((resolve) => {
      this.#waiter = { seq, resolve };
    });
  }
}
