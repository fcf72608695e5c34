import { Organising } from "wyrmhall-client";
import { client } from "../../session/client";

export const organising = () => new Organising(client);

/** The most characters in each kind of text. */
export const LONGEST = { name: 60, description: 1000, remark: 500, code: 40, team: 30 };
