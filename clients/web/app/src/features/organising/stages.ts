import type { Tournament } from "wyrmhall-client";

export const isOver = ({ status }: Tournament) => status === "finished" || status === "cancelled";

export const pageOf = (id: string) => `/tournaments/${id}`;
