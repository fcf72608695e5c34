import type { Client } from "./client.js";
import { Emitter } from "./emitter.js";
import type * as wire from "./generated/protocol.js";
import { ignore } from "./link.js";
import type { Fields } from "./socket.js";

export interface FriendEvents {
  /** The whole list, while it is followed. */
  change: [list: wire.FriendsFeed];
}

/** A user's friends, and finding people. A `user` is an id or a registered name. */
export class Friends extends Emitter<FriendEvents> {
  private following = false;

  constructor(private readonly client: Client) {
    super();
    client.on("welcome", () => {
      if (this.following) client.request("follow_friends", {}).catch(ignore);
    });
    client.on("push", (push) => {
      if (push.type === "friends") this.emit("change", push);
    });
  }

  get(): Promise<wire.FriendList> {
    return this.client.request("list_friends", {});
  }

  /** Start or stop the `change` events. They go on after a reconnect. */
  async follow(follow = true): Promise<void> {
    this.following = follow;
    await this.client.request("follow_friends", { follow });
  }

  /** People whose name starts like this, the best match first. */
  async find(name: string): Promise<wire.User[]> {
    return (await this.client.request("find_people", { name })).users;
  }

  /** Ask to be friends. Resolves with true if you now are, because they had asked too. */
  async request(user: string): Promise<boolean> {
    return (await this.client.request("friend_request", { user })).friends;
  }

  async accept(user: string): Promise<void> {
    await this.client.request("friend_accept", { user });
  }

  /** End a friendship, decline their request, or withdraw yours. */
  async remove(user: string): Promise<void> {
    await this.client.request("friend_remove", { user });
  }

  /** Change who may challenge you or see you online, if given, and resolve with both. */
  preferences(changes: Fields<"preferences"> = {}): Promise<wire.Preferences> {
    return this.client.request("preferences", changes);
  }

  headToHead(user: string): Promise<wire.HeadToHead> {
    return this.client.request("head_to_head", { user });
  }
}
