export { EyrieCard } from "./elsewhere/EyrieCard";
export { AfterBattle, Bringing, Brought, MasterOf, RankAt } from "./elsewhere/parts";
