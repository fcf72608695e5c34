export { EyrieCard } from "./elsewhere/EyrieCard";
export { AfterBattle, Bringing, isWildFight, MasterOf, RankAt } from "./elsewhere/parts";
