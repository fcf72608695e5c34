export { Answers, ChallengeActions } from "./Answers";
export { ChallengeBanners } from "./ChallengeBanners";
export { ChallengeButton, ChallengeDialog } from "./ChallengeDialog";
export { ChallengeStatus } from "./ChallengeStatus";
export { challengeAt, followChallenges, isAsked, useChallengeEnding } from "./challenges";
