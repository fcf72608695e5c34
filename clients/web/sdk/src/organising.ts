import type { Client } from "./client.js";
import { randomText } from "./randomness.js";
import type { Fields, RequestType } from "./socket.js";

type Details<Type extends RequestType> = Omit<Fields<Type>, "tournament">;

/** An organiser's requests. A `tournament` is an id, and a `user` an id or a registered name. */
export class Organising {
  constructor(private readonly client: Client) {}

  /** Resolves with the tournament's id. */
  async create(fields: Fields<"tournament_create">): Promise<string> {
    const key = fields.key ?? randomText();
    return (await this.client.request("tournament_create", { ...fields, key })).tournament;
  }

  /** Change the fields that are given. */
  async edit(tournament: string, fields: Details<"tournament_edit">): Promise<void> {
    await this.client.request("tournament_edit", { ...fields, tournament });
  }

  async start(tournament: string): Promise<void> {
    await this.client.request("tournament_start", { tournament });
  }

  /** Pair nobody until `resume`. Games that have begun go on. */
  async pause(tournament: string): Promise<void> {
    await this.client.request("tournament_pause", { tournament, paused: true });
  }

  async resume(tournament: string): Promise<void> {
    await this.client.request("tournament_pause", { tournament, paused: false });
  }

  async cancel(tournament: string, text?: string): Promise<void> {
    await this.client.request("tournament_cancel", { tournament, text });
  }

  async announce(tournament: string, text: string): Promise<void> {
    await this.client.request("tournament_announce", { tournament, text, key: randomText() });
  }

  /** Take a player out for good. */
  async remove(tournament: string, user: string): Promise<void> {
    await this.client.request("tournament_remove", { tournament, user });
  }

  /** As a captain, before the start, take a player out of your team. They stay entered. */
  async removeFromTeam(tournament: string, user: string): Promise<void> {
    await this.client.request("tournament_remove", { tournament, user, from_team: true });
  }

  async replace(tournament: string, user: string, substitute: string): Promise<void> {
    await this.client.request("tournament_replace", { tournament, user, substitute });
  }

  /** Set a finished game's `places`, in the order of its entrants. */
  async correct(tournament: string, fields: Details<"tournament_correct">): Promise<void> {
    await this.client.request("tournament_correct", { ...fields, tournament });
  }

  /** As a clan's officer, name its entrants for a clan match, first board first. */
  async lineUp(tournament: string, entrants: number[]): Promise<void> {
    await this.client.request("tournament_lineup", { tournament, entrants });
  }

  /** As a clan's officer, accept a challenge, or call it off before its start. */
  async answer(tournament: string, accept: boolean): Promise<void> {
    await this.client.request("tournament_answer", { tournament, accept });
  }
}
