import type { ClanMember, ClanView } from "wyrmhall-client";

const RANKS: Partial<Record<ClanView["you"], number>> = { owner: 3, officer: 2, member: 1 };
const rankOf = (place: ClanView["you"]) => RANKS[place] ?? 0;

export const isMember = ({ you }: ClanView) => rankOf(you) > 0;
export const leads = ({ you }: ClanView) => rankOf(you) > 1;
export const outranks = (view: ClanView, { role }: ClanMember) =>
  leads(view) && rankOf(view.you) > rankOf(role);
