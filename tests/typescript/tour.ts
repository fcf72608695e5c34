// Uses every request and route of the SDK on a real server, and fails if one misbehaves.

import assert from "node:assert/strict";
import { applyPatch, connect, fromSnapshot, login, redeem, timeLeft } from "wyrmhall-client";
import type { Shapes } from "wyrmhall-client/games/hero-realms";

const [address] = process.argv.slice(2);
const game = "hero-realms";
const ada = await connect(address, { autoReady: false });
const bo = await connect(address, { name: "Bo", encoding: "json" });
const { api } = ada;

async function eventually(test: () => Promise<unknown>): Promise<void> {
  while (!(await test())) await new Promise((resolve) => setTimeout(resolve, 20));
}

// Accounts
assert.equal((await ada.rename("Adeline")).name, "Adeline");
const user = await ada.register("Ada", "first password");
await ada.changePassword("first password", "second password");
await assert.rejects(login(address, "Ada", "first password"), { code: "unauthorized" });
const { token } = await login(address, "Ada", "second password");
assert.deepEqual((await redeem(address, (await ada.transferCode()).code)).user, user);
const bot = await connect(address, { token: (await ada.botToken("Adabot")).token });
assert.deepEqual(await ada.listBots(), [bot.user]);
const revoked = new Promise((resolve) => bot.on("status", (_, error) => resolve(error)));
await ada.revokeBot("Adabot");
assert.equal(((await revoked) as { closeCode: number }).closeCode, 4001);
await bo.mute(user.id);
await bo.mute(user.id, false);
assert.deepEqual(await bo.online([user.id, "nobody"]), [user.id]);

// Moderation
await bo.report(user.id, "name", { text: "Too short" });
await bo.acknowledge("1");
await assert.rejects(bo.request("mod_reports", {}), { code: "forbidden" });

// The lobby
const feed = new Promise((resolve) => ada.on("lobby", resolve));
const featured = new Promise((resolve) => ada.on("tv", resolve));
await Promise.all([ada.followLobby(), ada.followTv(game), feed, featured]);
await bo.queue({ game, seats: 6 });
assert.equal((await bo.request("find_ticket", {})).ticket?.seats, 6);
assert.equal(await bo.unqueue(), null);

// A table
const clock = { turn_ms: 600_000, bank_ms: 600_000 };
const mine = await ada.create<Shapes>({ game, seats: 2, private: true, ready_check: true, clock });
await mine.kick((await mine.addBot("easy")) ?? -1);
assert.equal((await ada.myTables())[0]?.id, mine.id);
await assert.rejects(bo.join(mine.id), { code: "forbidden" });
const theirs = await bo.join<Shapes>(mine.id, { invite: mine.invite });
await mine.until((state) => state.public.seats[1]?.ready);
assert.equal(mine.state.public.status, "waiting");
await mine.ready();
const heard = new Promise((resolve) => theirs.on("chat", (line) => resolve(line.text)));
await mine.chat("Good luck");
assert.equal(await heard, "Good luck");
await mine.pause();
assert.equal(mine.state.public.paused, true);
await mine.pause(false);
const { clocks, to_move: [first] = [] } = mine.state.public;
assert.ok(clocks && timeLeft(clocks, first, ada.now() + 60_000).turn_ms < clock.turn_ms);

const mover = first === 0 ? mine : theirs;
const before = await mover.until((state) => state.seq >= mine.state.seq);
assert.ok(await mover.isCurrent());
assert.equal((await ada.lastSeqs())[mover.id], before.seq);
const hint = await mover.hint();
assert.ok(before.prompt?.moves.some((move) => JSON.stringify(move) === JSON.stringify(hint.move)));
const play = before.prompt?.moves.find((move) => move.do === "play");
assert.ok(play);
await mover.move(play);
await mover.undo();
assert.deepEqual(mover.state.private, before.private);

await theirs.unwatch();
await eventually(() =>
  mine.handOver(1, "easy").then(
    () => true,
    () => false,
  ),
);
const back = await bo.watch<Shapes>(mine.id);
await back.reclaim();
assert.equal(back.state.public.seats[1].bot, undefined);
await assert.rejects(mine.claim("win"), { code: "forbidden" });
await back.resign();
assert.deepEqual(await mine.verify(), {
  verdict: "fair",
  secret: true,
  digest: true,
  entropy: true,
});
const again = await mine.rematch();
const last = await back.rematch();
assert.equal(last.id, again.id);
await ada.request("decline_rematch", { next: again.id });
assert.deepEqual((await ada.request("list_rematches", {})).offers, []);
await again.until((state) => state.public.seats[1]);
await Promise.all([again.ready(), last.ready()]);
await last.resign();
for (const table of [again, last]) assert.equal((await table.verify()).entropy, true);

// HTTP
assert.deepEqual([await api.health(), await api.readiness()], [{ ok: true }, { ok: true }]);
assert.match(await api.metrics(), /^# HELP/m);
assert.deepEqual(await api.server(), ada.welcome?.server);
assert.ok((await api.games()).some(({ id }) => id === game));
assert.ok((await api.gameSchema(game)).$defs);
assert.ok((await api.schema()).$defs);
assert.ok((await api.asyncapi()).asyncapi && (await api.openapi()).openapi);
assert.equal((await api.table(mine.id)).game, game);
assert.deepEqual((await api.profile("Ada")).user, user);
assert.deepEqual((await api.leaderboard(game, 5)).players, []);
assert.deepEqual((await api.leaderboard(game, 5, { bots: true })).players, []);
await eventually(async () => (await api.history(user.id, { game })).matches.length === 2);
assert.deepEqual((await bo.api.history(user.id)).matches, []);
assert.deepEqual(JSON.parse(await (await api.downloadData()).text()).account.user, user);
assert.ok(JSON.parse(await (await api.downloadReplay(mine.id)).text()).entries);
await assert.rejects(api.replay("missing"), { code: "not_found" });
const { snapshot, patches } = await api.frames(mine.id, 0);
assert.deepEqual(patches.reduce(applyPatch, fromSnapshot(snapshot)).public, mine.state.public);

const open = await bo.create({ game: "dragonheart", seats: 2 });
await open.addBot();
await eventually(async () => (await api.tables({ game: "dragonheart" })).tables.length === 1);
for (const stream of [api.stream(open.id), api.tvStream("dragonheart")]) {
  let shown: string | undefined;
  for await (const message of stream) {
    if (message.type !== "snapshot") continue;
    shown = message.table;
    break;
  }
  assert.equal(shown, open.id);
}

// Leaving
await (await connect(address, { token })).logout();
await assert.rejects(connect(address, { token }), { code: "unauthorized" });
await ada.deleteAccount("second password");
assert.equal(ada.status, "closed");
bo.close();
console.log("done");
