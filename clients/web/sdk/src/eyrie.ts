import { type Api, userPart } from "./api.js";
import type { Client } from "./client.js";
import { Emitter } from "./emitter.js";
import type * as wire from "./generated/protocol.js";
import { randomText } from "./randomness.js";
import type { Fields, RequestType } from "./socket.js";

export type DragonAge = wire.Dragon["age"];
export type DragonElement = wire.Dragon["element"];
export type EggKind = wire.EggOffer["egg"];

/** A request that changes the Eyrie, and is answered with all of it. */
type Deed = {
  [Type in RequestType]: wire.Replies[Type] extends wire.EyrieAfter ? Type : never;
}[Exclude<RequestType, "hello">];

/** The least wait for the next care point, in case our idea of the server's time is ahead. */
const CARE_WAIT_MS = 1000;

/** Whether a hall has its Eyrie switched on. */
export const hasEyrie = (server: wire.ServerInfo) => server.features.includes("eyrie_open");

/** The HTTP routes of the Eyrie. */
export class EyrieApi {
  constructor(private readonly api: Api) {}

  /** The greatest masters, and the arena's named ranks. */
  masters(): Promise<wire.MasterRanks> {
    return this.api.json("/api/masters");
  }

  master(user: string): Promise<wire.MasterCard> {
    return this.api.json(`/api/users/${userPart(user)}/master`);
  }
}

export interface EyrieEvents {
  change: [eyrie: wire.Eyrie];
  /** The copy could not be brought up to date. `refresh` tries again. */
  error: [error: Error];
  /** The clan's hoard may have changed. */
  hoard: [];
}

/** The user's Eyrie, kept up to date. Each deed has a key, so a resend never repeats it. */
export class OwnEyrie extends Emitter<EyrieEvents> {
  /** Null until the server has answered. */
  eyrie: wire.Eyrie | null = null;
  /** The latest version that this socket has been given. */
  private version = -1;
  /** The latest version of which a push has told. */
  private announced = -1;
  private unansweredDeeds = 0;
  private nextCare: ReturnType<typeof setTimeout> | undefined;

  constructor(private readonly client: Client) {
    super();
    client.on("welcome", () => {
      this.version = -1;
      this.announced = -1;
      this.catchUp();
      this.emit("hoard");
    });
    client.on("status", (status) => status === "closed" && clearTimeout(this.nextCare));
    client.on("push", (push) => {
      if (push.type === "eyrie_changed") {
        this.announced = Math.max(this.announced, push.version);
        this.catchUpIfBehind();
      }
      if (push.type === "hoard_changed") this.emit("hoard");
    });
    if (client.status === "online") this.catchUp();
  }

  async refresh(): Promise<wire.Eyrie> {
    return this.take(await this.client.request("eyrie", {}));
  }

  hatch(egg: EggKind, name: string): Promise<wire.DeedOutcome> {
    return this.deed("hatch", { egg, name });
  }

  /** With no `food` it eats plain fare. */
  feed(dragon: string, food?: string): Promise<wire.DeedOutcome> {
    return this.deed("feed", { dragon, food });
  }

  /** Replace what the dragon's points add. With `level`, replace its plan for level battles. */
  train(
    dragon: string,
    added: Partial<wire.DragonStrength>,
    { level = false } = {},
  ): Promise<wire.DeedOutcome> {
    return this.deed("train", { dragon, ...added, level });
  }

  rename(dragon: string, name: string): Promise<wire.DeedOutcome> {
    return this.deed("name_dragon", { dragon, name });
  }

  favour(dragon: string): Promise<wire.DeedOutcome> {
    return this.deed("favour_dragon", { dragon });
  }

  release(dragon: string): Promise<wire.DeedOutcome> {
    return this.deed("release_dragon", { dragon });
  }

  setTeam(dragons: string[], artifact?: string): Promise<wire.DeedOutcome> {
    return this.deed("set_team", { dragons, artifact });
  }

  map(): Promise<wire.EyrieMap> {
    return this.client.request("eyrie_map", {});
  }

  journal(): Promise<wire.EyrieJournal> {
    return this.client.request("eyrie_journal", {});
  }

  explore(site: string, dragon: string): Promise<wire.DeedOutcome> {
    return this.deed("explore", { site, dragon });
  }

  /** Answer the scene that `expedition` shows. If that starts a fight, the outcome has its table. */
  choose(
    { id, scene }: Pick<wire.Expedition, "id" | "scene">,
    choice: string,
  ): Promise<wire.DeedOutcome> {
    return this.deed("explore_choose", { expedition: id, scene, choice });
  }

  turnBack(expedition: string): Promise<wire.DeedOutcome> {
    return this.deed("explore_leave", { expedition });
  }

  hoard(): Promise<wire.Hoard> {
    return this.client.request("hoard", {});
  }

  give(goods: string, count = 1): Promise<wire.DeedOutcome> {
    return this.deed("hoard_give", { goods, count });
  }

  takeFromHoard(goods: string, count = 1): Promise<wire.DeedOutcome> {
    return this.deed("hoard_take", { goods, count });
  }

  private async deed<Type extends Deed>(type: Type, fields: Fields<Type>) {
    this.unansweredDeeds += 1;
    try {
      const reply = await this.client.request(type, { ...fields, key: randomText() });
      const { outcome, ...eyrie } = reply as wire.EyrieAfter;
      this.take(eyrie);
      return outcome;
    } finally {
      this.unansweredDeeds -= 1;
      this.catchUpIfBehind();
    }
  }

  /** A deed's push comes before its reply, which will bring that version anyway. */
  private catchUpIfBehind(): void {
    if (this.announced > this.version + this.unansweredDeeds) this.catchUp();
  }

  private catchUp(): void {
    this.refresh().catch((error) => this.emit("error", error));
  }

  private take(eyrie: wire.Eyrie): wire.Eyrie {
    // Replies may overtake each other.
    if (this.eyrie && eyrie.version < this.version) return this.eyrie;
    this.eyrie = eyrie;
    this.version = eyrie.version;
    // Care comes with time, of which no push tells.
    clearTimeout(this.nextCare);
    if (eyrie.next_care_at !== undefined) {
      const wait = Math.max(CARE_WAIT_MS, eyrie.next_care_at - this.client.now());
      this.nextCare = setTimeout(() => this.catchUp(), wait);
    }
    this.emit("change", eyrie);
    return eyrie;
  }
}
