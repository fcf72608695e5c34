// Dragonheart on Colyseus: `node colyseus-server.js PORT`.
import { Room, Server } from "@colyseus/core";
import { StateView } from "@colyseus/schema";
import { WebSocketTransport } from "@colyseus/ws-transport";
import { Dragonheart } from "./dragonheart.js";

class Table extends Room {
  seats = [];

  onCreate() {
    this.game = new Dragonheart();
    this.state = this.game.board;
    // No tick: a patch is sent right after each move.
    this.patchRate = null;
    this.onMessage("move", (client, message) => {
      const seat = this.seats.indexOf(client);
      const move = this.game.find(seat, message);
      if (!move) return client.send("error", { id: message.id, code: "illegal_move" });
      this.game.play(seat, move);
      this.broadcastPatch();
      client.send("ok", { id: message.id, seq: this.state.seq });
    });
    this.onMessage("deal", (client, { id }) => {
      this.game.deal();
      this.broadcastPatch();
      client.send("ok", { id, seq: this.state.seq });
    });
  }

  onJoin(client, { spectator }) {
    if (spectator) return;
    client.view = new StateView();
    client.view.add(this.state.players[this.seats.length]);
    this.seats.push(client);
  }
}

const server = new Server({ transport: new WebSocketTransport(), greet: false });
server.define("dragonheart", Table);
await server.listen(Number(process.argv[2]), "127.0.0.1");
console.log("ready");
