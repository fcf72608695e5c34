import { route } from "./router/route";

/** Every page of the app. The first row that matches wins, and links appear in this order. */
export const ROUTES = [
  route("/", () => import("./features/lobby/HomePage")),
  route("/games/:game/*", () => import("./features/lobby/GamePage")),
  route("/t/:id", () => import("./features/play/TablePage")),
  route("/t/:id/overlay", () => import("./features/play/OverlayPage"), { bare: true }),
  route("/t/:id/replay/*", () => import("./features/replays/ReplayPage")),
  route("/eyrie", () => import("./features/eyrie/nest/NestPage"), {
    nav: { label: "Eyrie", icon: "egg", needs: "eyrie_open" },
  }),
  route("/eyrie/dragons/:id", () => import("./features/eyrie/dragon/DragonPage")),
  route("/eyrie/team", () => import("./features/eyrie/team/TeamPage")),
  route("/eyrie/ranks", () => import("./features/eyrie/ranks/RanksPage")),
  route("/eyrie/map/*", () => import("./features/eyrie/world/MapPage")),
  route("/eyrie/journal", () => import("./features/eyrie/world/JournalPage")),
  route("/eyrie/hoard", () => import("./features/eyrie/clan/HoardPage")),
  route("/tournaments", () => import("./features/tournaments/CalendarPage"), {
    nav: { label: "Tournaments", icon: "trophy" },
  }),
  route("/tournaments/new", () => import("./features/organising/NewTournamentPage")),
  route("/tournaments/:id/*", () => import("./features/tournaments/TournamentPage")),
  route("/desk", () => import("./features/desk/DeskPage")),
  route("/overlay", () => import("./features/desk/DeskOverlayPage"), { bare: true }),
  route("/tv", () => import("./features/tv/TvPage"), { nav: { label: "TV", icon: "tv" } }),
  route("/tv/:game/overlay", () => import("./features/play/OverlayPage"), { bare: true }),
  route("/tv/:game/*", () => import("./features/tv/ChannelPage")),
  route("/leaderboards", () => import("./features/ratings/LeaderboardPage"), {
    nav: { label: "Leaderboards", icon: "crown" },
  }),
  route("/leaderboards/bots", () => import("./features/ratings/BotLeaderboardPage")),
  route("/leaderboards/bots/:game/*", () => import("./features/ratings/BotLeaderboardPage")),
  route("/leaderboards/:game/*", () => import("./features/ratings/LeaderboardPage")),
  route("/ladder", () => import("./features/ladder/LadderPage")),
  route("/ladder/:game/*", () => import("./features/ladder/LadderPage")),
  route("/u/:id/*", () => import("./features/profiles/ProfilePage")),
  route("/inbox", () => import("./features/inbox/InboxPage")),
  route("/friends", () => import("./features/friends/FriendsPage"), {
    nav: { label: "Friends", icon: "people" },
  }),
  route("/clans", () => import("./features/clans/ClansPage"), {
    nav: { label: "Clans", icon: "banner" },
  }),
  route("/clans/:id/*", () => import("./features/clans/ClanPage")),
  route("/mail/:action", () => import("./features/mail/MailPage"), { bare: true }),
  route("/account/*", () => import("./features/accounts/AccountPage")),
  route("/moderation", () => import("./features/moderation/ModerationPage")),
  route("/moderation/:section", () => import("./features/moderation/ModerationPage")),
  route("/moderation/:section/:id", () => import("./features/moderation/ModerationPage")),
];
