import type { Client } from "./client.js";
import { Emitter } from "./emitter.js";
import type * as wire from "./generated/protocol.js";
import { Reread } from "./reread.js";

export interface PartyEvents {
  change: [party: wire.Party | null];
}

/** The user's party, kept up to date. Its leader's search takes everyone along. */
export class Parties extends Emitter<PartyEvents> {
  party: wire.Party | null = null;
  private readonly copy: Reread<wire.OwnParty>;

  constructor(private readonly client: Client) {
    super();
    const read = () => client.request("party", {});
    this.copy = new Reread(client, "party_changed", read, ({ party }) => {
      this.party = party ?? null;
      this.emit("change", this.party);
    });
  }

  /** Invite a user, by id or registered name. Resolves with the party's id. */
  async invite(user: string): Promise<string> {
    const { party } = await this.client.request("party_invite", { user });
    await this.copy.now();
    return party;
  }

  /** `party` is in the invitation's inbox item. */
  async join(party: string): Promise<void> {
    await this.client.request("party_join", { party });
    await this.copy.now();
  }

  async decline(party: string): Promise<void> {
    await this.client.request("party_decline", { party });
  }

  async leave(): Promise<void> {
    await this.client.request("party_leave", { party: this.party?.id });
    await this.copy.now();
  }

  /** As the leader, remove a member or withdraw an invitation. */
  async remove(user: string): Promise<void> {
    await this.client.request("party_remove", { user });
    await this.copy.now();
  }
}
