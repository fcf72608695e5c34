/** How the inbox page shows each kind of item. */

import type { ComponentType } from "preact";
import type { Item } from "wyrmhall-client";
import type { IconName } from "../../ui/Icon";
import { ChallengeActions } from "../challenges";
import { ClanActions } from "../clans";
import { FriendActions } from "../friends";
import { PartyActions } from "../parties";
import { RematchActions } from "../rematches";
import { TournamentActions } from "../tournaments";

interface Kind {
  icon: IconName;
  /** Whether someone waits for the user to act on it. */
  waits?: true;
  /** The words of the link to its table. */
  link?: string;
  /** Its feature's buttons. With `waits`, they take the place of the link and of Dismiss. */
  Actions?: ComponentType<{ item: Item }>;
}

const KINDS: Record<Item["kind"], Kind> = {
  challenge: { icon: "swords", waits: true, Actions: ChallengeActions },
  challenge_accepted: { icon: "swords", Actions: ChallengeActions },
  challenge_ended: { icon: "swords", Actions: ChallengeActions },
  friend_request: { icon: "user", waits: true, Actions: FriendActions },
  friend_accepted: { icon: "user", Actions: FriendActions },
  party_invite: { icon: "people", waits: true, Actions: PartyActions },
  rematch: { icon: "undo", waits: true, Actions: RematchActions },
  reserved_seat: { icon: "flag", waits: true },
  matched: { icon: "people" },
  search_expired: { icon: "clock" },
  your_turn: { icon: "play", waits: true, link: "Play" },
  time_warning: { icon: "clock", waits: true, link: "Play" },
  game_over: { icon: "crown", link: "See the result" },
  tournament_game: { icon: "trophy", waits: true, Actions: TournamentActions },
  tournament_news: { icon: "trophy", Actions: TournamentActions },
  clan_request: { icon: "banner", waits: true, Actions: ClanActions },
  clan_news: { icon: "banner", Actions: ClanActions },
};

/** A newer server may send a kind that this page does not know. */
export const kindOf = (item: Item): Kind => KINDS[item.kind] ?? { icon: "info" };
