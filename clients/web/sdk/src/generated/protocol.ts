// Generated from protocol/spec/ by `npm run generate`. Do not edit.

/**
 * Each request, by its type.
 */
export interface Requests {
  hello: HelloRequest;
  rename: RenameRequest;
  register: RegisterRequest;
  login: LoginRequest;
  logout: LogoutRequest;
  change_password: ChangePasswordRequest;
  delete_account: DeleteAccountRequest;
  transfer_code: TransferCodeRequest;
  redeem: RedeemRequest;
  carry_over: CarryOverRequest;
  bot_token: BotTokenRequest;
  revoke_bot: RevokeBotRequest;
  list_bots: ListBotsRequest;
  block: BlockRequest;
  list_blocks: ListBlocksRequest;
  challenge: ChallengeRequest;
  accept: AcceptRequest;
  decline: DeclineRequest;
  withdraw: WithdrawRequest;
  list_challenges: ListChallengesRequest;
  list_teams: ListTeamsRequest;
  chat: ChatRequest;
  chat_history: ChatHistoryRequest;
  mute: MuteRequest;
  clan_create: ClanCreateRequest;
  clan_edit: ClanEditRequest;
  clan_close: ClanCloseRequest;
  clan_join: ClanJoinRequest;
  clan_leave: ClanLeaveRequest;
  clan_answer: ClanAnswerRequest;
  clan_set_role: ClanSetRoleRequest;
  clan_remove: ClanRemoveRequest;
  clan_ban: ClanBanRequest;
  clan: GetClanRequest;
  my_clan: MyClanRequest;
  clan_chat: ClanChatRequest;
  clan_chat_history: ClanChatHistoryRequest;
  clan_chat_delete: ClanChatDeleteRequest;
  ping: PingRequest;
  desk: GetDeskRequest;
  desk_show: DeskShowRequest;
  desk_seek: DeskSeekRequest;
  desk_set: DeskSetRequest;
  desk_revoke: DeskRevokeRequest;
  eyrie_map: GetMapRequest;
  eyrie_journal: GetJournalRequest;
  explore: ExploreRequest;
  explore_choose: ExploreChooseRequest;
  explore_leave: ExploreLeaveRequest;
  eyrie: GetEyrieRequest;
  hatch: HatchRequest;
  feed: FeedRequest;
  train: TrainRequest;
  name_dragon: NameDragonRequest;
  favour_dragon: FavourDragonRequest;
  release_dragon: ReleaseDragonRequest;
  set_team: SetTeamRequest;
  find_people: FindPeopleRequest;
  friend_request: FriendRequestRequest;
  friend_accept: FriendAcceptRequest;
  friend_remove: FriendRemoveRequest;
  list_friends: ListFriendsRequest;
  follow_friends: FollowFriendsRequest;
  preferences: SetPreferencesRequest;
  hoard: GetHoardRequest;
  hoard_give: HoardGiveRequest;
  hoard_take: HoardTakeRequest;
  get_holiday: GetHolidayRequest;
  start_holiday: StartHolidayRequest;
  end_holiday: EndHolidayRequest;
  inbox: ListInboxRequest;
  inbox_mark_read: MarkReadRequest;
  inbox_dismiss: DismissItemsRequest;
  ladder_join: LadderJoinRequest;
  ladder_leave: LadderLeaveRequest;
  create: CreateRequest;
  online: OnlineRequest;
  lobby: LobbyRequest;
  my_tables: MyTablesRequest;
  get_email: GetEmailRequest;
  set_email: SetEmailRequest;
  remove_email: RemoveEmailRequest;
  set_digest: SetDigestRequest;
  check_mail_link: CheckMailLinkRequest;
  confirm_email: ConfirmEmailRequest;
  forgot_password: ForgotPasswordRequest;
  reset_password: ResetPasswordRequest;
  unsubscribe: UnsubscribeRequest;
  queue: QueueRequest;
  unqueue: UnqueueRequest;
  find_ticket: FindTicketRequest;
  queue_slow: QueueSlowRequest;
  unqueue_slow: UnqueueSlowRequest;
  slow_tickets: ListSlowTicketsRequest;
  report: ReportRequest;
  clan_report: ClanReportRequest;
  acknowledge: AcknowledgeRequest;
  mod_reports: ModReportsRequest;
  mod_report: ModReportRequest;
  mod_search: ModSearchRequest;
  mod_user: ModUserRequest;
  mod_tables: ModTablesRequest;
  mod_log: ModLogRequest;
  mod_act: ModActRequest;
  table_role: GetTableRoleRequest;
  end_table: EndTableRequest;
  tournament_create: TournamentCreateRequest;
  tournament_edit: TournamentEditRequest;
  tournament_start: TournamentStartRequest;
  tournament_pause: TournamentPauseRequest;
  tournament_cancel: TournamentCancelRequest;
  tournament_announce: TournamentAnnounceRequest;
  tournament_remove: TournamentRemoveRequest;
  tournament_replace: TournamentReplaceRequest;
  tournament_correct: TournamentCorrectRequest;
  tournament_lineup: TournamentLineupRequest;
  tournament_answer: TournamentAnswerRequest;
  party_invite: PartyInviteRequest;
  party_join: PartyJoinRequest;
  party_decline: PartyDeclineRequest;
  party_leave: PartyLeaveRequest;
  party_remove: PartyRemoveRequest;
  party: GetPartyRequest;
  join: JoinRequest;
  ready: ReadyRequest;
  add_bot: AddBotRequest;
  kick: KickRequest;
  watch: WatchRequest;
  unwatch: UnwatchRequest;
  move: MoveRequest;
  undo: UndoRequest;
  hint: HintRequest;
  pause: PauseRequest;
  hand_over: HandOverRequest;
  reclaim: ReclaimRequest;
  resign: ResignRequest;
  claim: ClaimRequest;
  head_to_head: GetHeadToHeadRequest;
  rematch: RematchRequest;
  list_rematches: ListRematchesRequest;
  decline_rematch: DeclineRematchRequest;
  may_join: MayJoinRequest;
  get_invite: GetInviteRequest;
  standing: GetStandingRequest;
  set_standing: SetStandingRequest;
  tournament_join: TournamentJoinRequest;
  tournament_withdraw: TournamentWithdrawRequest;
  tournament_check_in: TournamentCheckInRequest;
  tournament_suggest: TournamentSuggestRequest;
  tournament_follow: TournamentFollowRequest;
  my_tournaments: MyTournamentsRequest;
  clan_battles: ClanBattlesRequest;
  recap: RecapRequest;
  tv: TvRequest;
  push_key: PushKeyRequest;
  push_subscribe: PushSubscribeRequest;
  push_unsubscribe: PushUnsubscribeRequest;
  push_test: PushTestRequest;
  push_seen: PushSeenRequest;
}
/**
 * Say who you are. Without a token it makes a guest, for which `pass_code` may be needed.
 *
 * A site's user gives that site's `jwt` instead, and gets a token that lasts for some hours.
 */
export interface HelloRequest {
  type: "hello";
  id: number;
  name?: string | null;
  token?: string | null;
  pass_code?: string | null;
  jwt?: string | null;
}
/**
 * As a guest, change your name.
 */
export interface RenameRequest {
  type: "rename";
  id: number;
  name: string;
}
/**
 * Turn your guest into a registered user, with the same id, tokens and history.
 */
export interface RegisterRequest {
  type: "register";
  id: number;
  name: string;
  password: string;
}
/**
 * Get a new token for a registered user. It needs no `hello`, and changes no socket's user.
 */
export interface LoginRequest {
  type: "login";
  id: number;
  name: string;
  password: string;
}
/**
 * Revoke this socket's token, or all of yours. Their sockets close with 4001.
 */
export interface LogoutRequest {
  type: "logout";
  id: number;
  everywhere?: boolean;
}
/**
 * Set a new password, and revoke your bot accounts' tokens and all yours but this socket's.
 */
export interface ChangePasswordRequest {
  type: "change_password";
  id: number;
  password: string;
  new_password: string;
}
/**
 * Resign your tables and delete your account and its bots. A guest needs no password.
 */
export interface DeleteAccountRequest {
  type: "delete_account";
  id: number;
  password?: string | null;
}
/**
 * Get a one-time code that carries your identity to another device.
 */
export interface TransferCodeRequest {
  type: "transfer_code";
  id: number;
}
/**
 * Exchange a one-time code for a token. It needs no `hello`, and changes no socket's user.
 */
export interface RedeemRequest {
  type: "redeem";
  id: number;
  code: string;
}
/**
 * Take over the tables, history and records of the guest with this `token`, who then ends.
 */
export interface CarryOverRequest {
  type: "carry_over";
  id: number;
  token: string;
}
/**
 * As a registered user, make a bot account, or replace the token of one of yours.
 */
export interface BotTokenRequest {
  type: "bot_token";
  id: number;
  name: string;
}
/**
 * Revoke the token of one of your bot accounts.
 */
export interface RevokeBotRequest {
  type: "revoke_bot";
  id: number;
  name: string;
}
/**
 * List your bot accounts.
 */
export interface ListBotsRequest {
  type: "list_bots";
  id: number;
}
/**
 * Keep a user, given by id or registered name, away from you; or with `false` stop that.
 */
export interface BlockRequest {
  type: "block";
  id: number;
  user: string;
  blocked?: boolean;
}
/**
 * Ask whom you have blocked.
 */
export interface ListBlocksRequest {
  type: "list_blocks";
  id: number;
}
/**
 * Make a table as `create` does, and ask `user` to it, by id or registered name.
 *
 * `others`, `partners` and those in `reserved` are asked too. Partners sit on your team.
 */
export interface ChallengeRequest {
  type: "challenge";
  id: number;
  game: string;
  seats: number;
  options?: {
    [k: string]: unknown;
  } | null;
  clock?: Clock | null;
  private?: boolean;
  delay_ms?: number;
  ready_check?: boolean;
  key?: string | null;
  rated?: boolean;
  sit?: boolean;
  reserved?: {
    [k: string]: string;
  } | null;
  no_holidays?: boolean;
  casters?: string[] | null;
  user: string;
  others?: string[] | null;
  partners?: string[] | null;
}
/**
 * A seat gets `turn_ms` for each run of consecutive decisions, and then spends `bank_ms`.
 */
export interface Clock {
  turn_ms: number;
  bank_ms: number;
}
/**
 * Take the seat that a challenge keeps for you, and watch its table.
 */
export interface AcceptRequest {
  type: "accept";
  id: number;
  challenge: string;
  entropy?: string | null;
}
/**
 * Turn a challenge down, or back out of one whose game has not begun.
 */
export interface DeclineRequest {
  type: "decline";
  id: number;
  challenge: string;
  reason?:
    | (
        | "game"
        | "later"
        | "no_bots"
        | "only_casual"
        | "only_rated"
        | "only_registered"
        | "options"
        | "too_fast"
        | "too_slow"
      )
    | null;
}
/**
 * Call off your own challenge, unless its game has begun.
 */
export interface WithdrawRequest {
  type: "withdraw";
  id: number;
  challenge: string;
}
/**
 * Get the open challenges that you have made, been sent or accepted, newest first.
 */
export interface ListChallengesRequest {
  type: "list_challenges";
  id: number;
}
/**
 * Ask which seats would win or lose together, and so how many `partners` there is room for.
 */
export interface ListTeamsRequest {
  type: "list_teams";
  id: number;
  game: string;
  seats: number;
  options?: {
    [k: string]: unknown;
  } | null;
}
/**
 * Say something at a table that this socket watches.
 */
export interface ChatRequest {
  type: "chat";
  id: number;
  table: string;
  text: string;
  room?: ("players" | "spectators" | "team") | null;
  key?: string | null;
}
/**
 * The latest lines that you may read at a table that this socket watches, oldest first.
 *
 * Someone with no seat gets the spectators' lines, and an organiser the players' with `room`.
 */
export interface ChatHistoryRequest {
  type: "chat_history";
  id: number;
  table: string;
  before?: number | null;
  room?: "players" | null;
}
/**
 * Hide a user's chat from you, or with `false` show it again.
 */
export interface MuteRequest {
  type: "mute";
  id: number;
  user: string;
  muted?: boolean;
}
/**
 * Found a clan, as its owner. Without an `emblem` it is given one.
 */
export interface ClanCreateRequest {
  type: "clan_create";
  id: number;
  name: string;
  description?: string;
  emblem?: string | null;
  open?: boolean;
}
/**
 * As the owner, change the fields that you give. Opening a clan admits those who wait.
 */
export interface ClanEditRequest {
  type: "clan_edit";
  id: number;
  clan: string;
  name?: string | null;
  description?: string | null;
  emblem?: string | null;
  open?: boolean | null;
}
/**
 * As the owner, close a clan for good.
 */
export interface ClanCloseRequest {
  type: "clan_close";
  id: number;
  clan: string;
}
/**
 * Join an open clan, or ask to join another, with a `message` for its officers.
 */
export interface ClanJoinRequest {
  type: "clan_join";
  id: number;
  clan: string;
  message?: string;
}
/**
 * Leave a clan, or withdraw your request. An owner may name their `successor`.
 */
export interface ClanLeaveRequest {
  type: "clan_leave";
  id: number;
  clan: string;
  successor?: string | null;
}
/**
 * As an officer, accept or decline a request to join.
 */
export interface ClanAnswerRequest {
  type: "clan_answer";
  id: number;
  clan: string;
  user: string;
  accept: boolean;
}
/**
 * As the owner, promote or demote a member, or with `owner` hand the clan over.
 */
export interface ClanSetRoleRequest {
  type: "clan_set_role";
  id: number;
  clan: string;
  user: string;
  role: "member" | "officer" | "owner";
}
/**
 * As an officer, remove a member, who may come back.
 */
export interface ClanRemoveRequest {
  type: "clan_remove";
  id: number;
  clan: string;
  user: string;
}
/**
 * As an officer, keep any user and their bot accounts out, or with `false` lift the ban.
 */
export interface ClanBanRequest {
  type: "clan_ban";
  id: number;
  clan: string;
  user: string;
  banned?: boolean;
}
/**
 * Get a clan, with what your place in it lets you see.
 */
export interface GetClanRequest {
  type: "clan";
  id: number;
  clan: string;
}
/**
 * Get your clan and role, or the clan that you have asked to join.
 */
export interface MyClanRequest {
  type: "my_clan";
  id: number;
}
/**
 * Say something to your clan.
 */
export interface ClanChatRequest {
  type: "clan_chat";
  id: number;
  clan: string;
  text: string;
  key?: string | null;
}
/**
 * The latest lines of your clan's chat, oldest first.
 */
export interface ClanChatHistoryRequest {
  type: "clan_chat_history";
  id: number;
  clan: string;
  before?: number | null;
}
/**
 * Delete a line of your own, or as an officer anyone's.
 */
export interface ClanChatDeleteRequest {
  type: "clan_chat_delete";
  id: number;
  clan: string;
  line: number;
}
/**
 * Check the link, and read the server's time and how far the watched tables have come.
 */
export interface PingRequest {
  type: "ping";
  id: number;
}
/**
 * Get your desk, and the key of its overlay.
 */
export interface GetDeskRequest {
  type: "desk";
  id: number;
}
/**
 * Show a table, with its tournament if it has one. With no table, show a holding card.
 */
export interface DeskShowRequest {
  type: "desk_show";
  id: number;
  tournament?: string | null;
  table?: string | null;
}
/**
 * Hold the table that is shown `by` steps from an entry, or with no `seq` follow it again.
 *
 * A step is an entry that shows something, which one that only records time does not.
 */
export interface DeskSeekRequest {
  type: "desk_seek";
  id: number;
  table: string;
  seq?: number | null;
  by?: number;
}
/**
 * Turn parts of the overlay on or off. One that is left out stays as it is.
 */
export interface DeskSetRequest {
  type: "desk_set";
  id: number;
  hands?: boolean | null;
  names?: boolean | null;
  score?: boolean | null;
  standings?: boolean | null;
}
/**
 * Replace the overlay's `old` key with a new one, unless it has been replaced already.
 */
export interface DeskRevokeRequest {
  type: "desk_revoke";
  id: number;
  old: string;
}
/**
 * Get your map, and the expedition that you are on.
 */
export interface GetMapRequest {
  type: "eyrie_map";
  id: number;
}
/**
 * Get your journal.
 */
export interface GetJournalRequest {
  type: "eyrie_journal";
  id: number;
}
/**
 * Spend a care point to set out with a dragon for an open site.
 */
export interface ExploreRequest {
  type: "explore";
  id: number;
  site: string;
  dragon: string;
  key?: string | null;
}
/**
 * Answer a scene of your expedition. If that starts a fight, the outcome has its `table`.
 */
export interface ExploreChooseRequest {
  type: "explore_choose";
  id: number;
  expedition: string;
  scene: number;
  choice: string;
  key?: string | null;
}
/**
 * Turn back, and keep what you have found.
 */
export interface ExploreLeaveRequest {
  type: "explore_leave";
  id: number;
  expedition: string;
  key?: string | null;
}
/**
 * Get your care, your dragons and all else that you keep.
 */
export interface GetEyrieRequest {
  type: "eyrie";
  id: number;
}
/**
 * Hatch an egg, and name its dragon. The first is free.
 */
export interface HatchRequest {
  type: "hatch";
  id: number;
  egg: "flame" | "frost" | "rare" | "stone" | "storm";
  name: string;
  key?: string | null;
}
/**
 * Spend a care point to grow a dragon: with one of your foods, or else with plain fare.
 */
export interface FeedRequest {
  type: "feed";
  id: number;
  dragon: string;
  food?: string | null;
  key?: string | null;
}
/**
 * Say what a dragon's points add to each strength. With `level`, plan for level battles.
 */
export interface TrainRequest {
  type: "train";
  id: number;
  dragon: string;
  health?: number;
  claw?: number;
  breath?: number;
  level?: boolean;
  key?: string | null;
}
/**
 * Give a dragon another name.
 */
export interface NameDragonRequest {
  type: "name_dragon";
  id: number;
  dragon: string;
  name: string;
  key?: string | null;
}
/**
 * Choose the dragon that your profile shows.
 */
export interface FavourDragonRequest {
  type: "favour_dragon";
  id: number;
  dragon: string;
  key?: string | null;
}
/**
 * Let a dragon go for good, to make room.
 */
export interface ReleaseDragonRequest {
  type: "release_dragon";
  id: number;
  dragon: string;
  key?: string | null;
}
/**
 * Choose the dragons and the artifact that you bring to the arena.
 */
export interface SetTeamRequest {
  type: "set_team";
  id: number;
  /**
   * @maxItems 5
   */
  dragons: string[];
  artifact?: string | null;
  key?: string | null;
}
/**
 * Find people by the start of their name, whatever its case, accents and spaces.
 */
export interface FindPeopleRequest {
  type: "find_people";
  id: number;
  name: string;
}
/**
 * Ask a user, given by id or registered name, to be friends. If they have asked, you are.
 */
export interface FriendRequestRequest {
  type: "friend_request";
  id: number;
  user: string;
}
/**
 * Accept a user's request.
 */
export interface FriendAcceptRequest {
  type: "friend_accept";
  id: number;
  user: string;
}
/**
 * End a friendship, decline a user's request, or withdraw your own.
 */
export interface FriendRemoveRequest {
  type: "friend_remove";
  id: number;
  user: string;
}
/**
 * Get your friends and requests.
 */
export interface ListFriendsRequest {
  type: "list_friends";
  id: number;
}
/**
 * Get your friends and requests now and whenever they change, or with `false` stop that.
 */
export interface FollowFriendsRequest {
  type: "follow_friends";
  id: number;
  follow?: boolean;
}
/**
 * Change the preferences that you give, and get them all.
 */
export interface SetPreferencesRequest {
  type: "preferences";
  id: number;
  challenges?: ("everyone" | "friends" | "nobody" | "registered") | null;
  presence?: ("everyone" | "friends" | "nobody") | null;
}
/**
 * Get your clan's hoard.
 */
export interface GetHoardRequest {
  type: "hoard";
  id: number;
}
/**
 * Put some of your goods in your clan's hoard.
 */
export interface HoardGiveRequest {
  type: "hoard_give";
  id: number;
  goods: string;
  count?: number;
  key?: string | null;
}
/**
 * Take some goods from your clan's hoard.
 */
export interface HoardTakeRequest {
  type: "hoard_take";
  id: number;
  goods: string;
  count?: number;
  key?: string | null;
}
/**
 * Ask whether you are on holiday, and how many days you have left.
 */
export interface GetHolidayRequest {
  type: "get_holiday";
  id: number;
}
/**
 * Stop your clocks from now, in every game over days that allows it.
 */
export interface StartHolidayRequest {
  type: "start_holiday";
  id: number;
  days: number;
}
/**
 * Come back early. You keep the days that had not begun.
 */
export interface EndHolidayRequest {
  type: "end_holiday";
  id: number;
}
/**
 * Get your inbox, newest first.
 */
export interface ListInboxRequest {
  type: "inbox";
  id: number;
}
/**
 * Mark items as read, on all of your devices. An id that is not in your inbox is ignored.
 */
export interface MarkReadRequest {
  type: "inbox_mark_read";
  id: number;
  /**
   * @maxItems 100
   */
  ids: string[];
}
/**
 * Take items out of your inbox. This answers none of them, and their senders are not told.
 */
export interface DismissItemsRequest {
  type: "inbox_dismiss";
  id: number;
  /**
   * @maxItems 100
   */
  ids: string[];
}
/**
 * As a bot account, wait for one game on a ladder, for as long as this socket is open.
 *
 * While you have a game there, it only names the table. Send it again after each game.
 */
export interface LadderJoinRequest {
  type: "ladder_join";
  id: number;
  game: string;
}
/**
 * Stop waiting. A game for which you have been paired goes on.
 */
export interface LadderLeaveRequest {
  type: "ladder_leave";
  id: number;
  game: string;
}
/**
 * Make a table and watch it. `reserved` maps seats to registered names or user ids.
 *
 * `casters`, named in the same way, may watch every hand and may not play. With any, `delay_ms`
 * is raised to a minute.
 */
export interface CreateRequest {
  type: "create";
  id: number;
  game: string;
  seats: number;
  options?: {
    [k: string]: unknown;
  } | null;
  clock?: Clock | null;
  private?: boolean;
  delay_ms?: number;
  ready_check?: boolean;
  key?: string | null;
  rated?: boolean;
  sit?: boolean;
  reserved?: {
    [k: string]: string;
  } | null;
  no_holidays?: boolean;
  casters?: string[] | null;
}
/**
 * Ask which of these users are connected.
 */
export interface OnlineRequest {
  type: "online";
  id: number;
  users: string[];
}
/**
 * Get the lobby feed now and whenever it changes, or with `false` stop it.
 */
export interface LobbyRequest {
  type: "lobby";
  id: number;
  follow?: boolean;
}
/**
 * List your unfinished tables. One that has ended is left out at once, whatever its delay.
 */
export interface MyTablesRequest {
  type: "my_tables";
  id: number;
}
/**
 * Get your address, and whether you are sent a digest.
 */
export interface GetEmailRequest {
  type: "get_email";
  id: number;
}
/**
 * Have a link sent that confirms this address. Until then your old one stays in use.
 */
export interface SetEmailRequest {
  type: "set_email";
  id: number;
  address: string;
  password: string;
}
/**
 * Remove your address, and any that is pending.
 */
export interface RemoveEmailRequest {
  type: "remove_email";
  id: number;
  password: string;
}
/**
 * Turn the digest of your unread inbox on or off.
 */
export interface SetDigestRequest {
  type: "set_digest";
  id: number;
  on: boolean;
}
/**
 * Ask whom a link that confirms or resets is about, without using it. It needs no `hello`.
 */
export interface CheckMailLinkRequest {
  type: "check_mail_link";
  id: number;
  token: string;
}
/**
 * Confirm an address with the token of its link. It needs no `hello`.
 */
export interface ConfirmEmailRequest {
  type: "confirm_email";
  id: number;
  token: string;
}
/**
 * Have a reset link sent, if this name or address has a confirmed one. It needs no `hello`.
 */
export interface ForgotPasswordRequest {
  type: "forgot_password";
  id: number;
  name_or_address: string;
}
/**
 * Set a password with a link's token, and get the account's only token. It needs no `hello`.
 */
export interface ResetPasswordRequest {
  type: "reset_password";
  id: number;
  token: string;
  password: string;
}
/**
 * Turn the digest off with the token of its link. It needs no `hello`.
 */
export interface UnsubscribeRequest {
  type: "unsubscribe";
  id: number;
  token: string;
}
/**
 * Ask for a match. `allow_bots` admits bot accounts; `fill_after_ms` asks for house bots.
 *
 * With `keep`, the ticket outlives your last socket by a minute, and ends if you start a game.
 * A party's leader takes the party along. With `alone`, any member queues without it.
 */
export interface QueueRequest {
  type: "queue";
  id: number;
  game: string;
  seats: number;
  options?: {
    [k: string]: unknown;
  } | null;
  allow_bots?: boolean;
  fill_after_ms?: number | null;
  fill_level?: "easy" | "hard" | "normal";
  keep?: boolean;
  alone?: boolean;
}
/**
 * Cancel your ticket.
 */
export interface UnqueueRequest {
  type: "unqueue";
  id: number;
}
/**
 * Get your ticket, whichever socket queued it, and the fate of the `last` that you knew of.
 */
export interface FindTicketRequest {
  type: "find_ticket";
  id: number;
  last?: string | null;
}
/**
 * Ask for a game of `days` a turn. The ticket is stored, and the match comes to your inbox.
 *
 * `allow_bots` and `alone` are as for `queue`.
 */
export interface QueueSlowRequest {
  type: "queue_slow";
  id: number;
  game: string;
  seats: number;
  days: 1 | 3 | 7;
  options?: {
    [k: string]: unknown;
  } | null;
  allow_bots?: boolean;
  alone?: boolean;
  key?: string | null;
}
/**
 * Cancel a ticket for a game over days: your own, or your party's.
 */
export interface UnqueueSlowRequest {
  type: "unqueue_slow";
  id: number;
  ticket: string;
}
/**
 * Get your tickets for games over days, and your party's, oldest first.
 */
export interface ListSlowTicketsRequest {
  type: "slow_tickets";
  id: number;
}
/**
 * Report a user to the moderators. The server attaches the table's chat and match.
 */
export interface ReportRequest {
  type: "report";
  id: number;
  user: string;
  reason: "abuse" | "cheating" | "name" | "other" | "spam" | "stalling";
  table?: string | null;
  text?: string | null;
}
/**
 * Report a clan's owner, or the author of a `line`. The server attaches its page and chat.
 */
export interface ClanReportRequest {
  type: "clan_report";
  id: number;
  clan: string;
  reason: "abuse" | "cheating" | "name" | "other" | "spam" | "stalling";
  line?: number | null;
  text?: string | null;
}
/**
 * Confirm that you have read a warning, or the reason for a rename.
 */
export interface AcknowledgeRequest {
  type: "acknowledge";
  id: number;
  sanction: string;
}
/**
 * As a moderator, list the reports.
 */
export interface ModReportsRequest {
  type: "mod_reports";
  id: number;
  status?: "dismissed" | "open" | "resolved";
  after?: string | null;
}
/**
 * As a moderator, read a report with its evidence.
 */
export interface ModReportRequest {
  type: "mod_report";
  id: number;
  report: string;
}
/**
 * As a moderator, find users by part of a name or by id.
 */
export interface ModSearchRequest {
  type: "mod_search";
  id: number;
  text: string;
}
/**
 * As a moderator, read a user's record.
 */
export interface ModUserRequest {
  type: "mod_user";
  id: number;
  user: string;
}
/**
 * As a moderator, list the unfinished tables.
 */
export interface ModTablesRequest {
  type: "mod_tables";
  id: number;
  after?: string | null;
}
/**
 * As a moderator, read the log, or only what it says about one user.
 */
export interface ModLogRequest {
  type: "mod_log";
  id: number;
  user?: string | null;
  after?: string | null;
}
/**
 * As a moderator, act on the user, table, report, clan or `CLAN:LINE` that is the `target`.
 */
export interface ModActRequest {
  type: "mod_act";
  id: number;
  action:
    | "ban"
    | "clear_clan"
    | "close_clan"
    | "delete_clan_line"
    | "dismiss"
    | "end_table"
    | "mute"
    | "rename"
    | "rename_clan"
    | "resolve"
    | "unban"
    | "unmute"
    | "void_match"
    | "void_results"
    | "warn";
  target: string;
  reason?: string | null;
  duration_ms?: number | null;
  name?: string | null;
}
/**
 * Learn whether you are one of a table's organisers.
 */
export interface GetTableRoleRequest {
  type: "table_role";
  id: number;
  table: string;
}
/**
 * As an organiser, abort a table. If it is over already, this does nothing.
 */
export interface EndTableRequest {
  type: "end_table";
  id: number;
  table: string;
}
/**
 * Make a tournament, which you organise. `clans` makes it a battle between them.
 *
 * A `challenge` is a clan match that waits for the other clan's answer, and that nobody organises.
 */
export interface TournamentCreateRequest {
  type: "tournament_create";
  id: number;
  name: string;
  game: string;
  seats: number;
  format: "arena" | "clan_match" | "knockout" | "league" | "swiss";
  rounds?: number | null;
  break_ms?: number | null;
  description?: string;
  options?: {
    [k: string]: unknown;
  } | null;
  clock?: Clock | null;
  rated?: boolean;
  private?: boolean;
  starts_at?: number | null;
  weekly?: boolean;
  time_zone?: string | null;
  least_seats?: number | null;
  no_show_ms?: number | null;
  round_ms?: number | null;
  duration_ms?: number | null;
  window_days?: number | null;
  best_of?: number | null;
  clan?: string | null;
  members_only?: boolean;
  code?: string | null;
  min_rating?: number | null;
  max_rating?: number | null;
  admits?: "all" | "bots" | "people";
  max_players?: number;
  clans?: string[] | null;
  best_scores?: number | null;
  boards?: number | null;
  casters?: string[] | null;
  delay_ms?: number;
  key?: string | null;
  challenge?: boolean;
}
/**
 * Change the fields that you give. The start can be moved only before it.
 */
export interface TournamentEditRequest {
  type: "tournament_edit";
  id: number;
  tournament: string;
  name?: string | null;
  description?: string | null;
  starts_at?: number | null;
  weekly?: boolean | null;
}
/**
 * Start now.
 */
export interface TournamentStartRequest {
  type: "tournament_start";
  id: number;
  tournament: string;
}
/**
 * Pair nobody until you resume with `false`. Games that have begun go on.
 */
export interface TournamentPauseRequest {
  type: "tournament_pause";
  id: number;
  tournament: string;
  paused?: boolean;
}
/**
 * End it with no winner, and abort its games.
 */
export interface TournamentCancelRequest {
  type: "tournament_cancel";
  id: number;
  tournament: string;
  text?: string | null;
}
/**
 * Tell all its players something.
 */
export interface TournamentAnnounceRequest {
  type: "tournament_announce";
  id: number;
  tournament: string;
  text: string;
  key?: string | null;
}
/**
 * Take a player out, by id or registered name, so that they cannot come back.
 *
 * With `from_team`, a captain takes them out of just that team, before the start.
 */
export interface TournamentRemoveRequest {
  type: "tournament_remove";
  id: number;
  tournament: string;
  user: string;
  from_team?: boolean;
}
/**
 * Give a player's place and points to a `substitute`, from the next game on.
 */
export interface TournamentReplaceRequest {
  type: "tournament_replace";
  id: number;
  tournament: string;
  user: string;
  substitute: string;
}
/**
 * Set the `places` of a finished game, in the order of its entrants. Everyone sees the note.
 */
export interface TournamentCorrectRequest {
  type: "tournament_correct";
  id: number;
  tournament: string;
  round: number;
  board: number;
  /**
   * @maxItems 64
   */
  places: number[];
  number?: number;
  text?: string | null;
}
/**
 * As a clan's officer, name its entrants for a clan match, first board first.
 */
export interface TournamentLineupRequest {
  type: "tournament_lineup";
  id: number;
  tournament: string;
  /**
   * @maxItems 32
   */
  entrants: number[];
}
/**
 * As a clan's officer, accept a challenge, or call it off before its start.
 */
export interface TournamentAnswerRequest {
  type: "tournament_answer";
  id: number;
  tournament: string;
  accept: boolean;
}
/**
 * Invite a user, by id or registered name, to your party, which is made if need be.
 */
export interface PartyInviteRequest {
  type: "party_invite";
  id: number;
  user: string;
}
/**
 * Join a party to which you are invited, and leave any other.
 */
export interface PartyJoinRequest {
  type: "party_join";
  id: number;
  party: string;
}
/**
 * Turn an invitation down.
 */
export interface PartyDeclineRequest {
  type: "party_decline";
  id: number;
  party: string;
}
/**
 * Leave your party. If you name one, you leave no other.
 */
export interface PartyLeaveRequest {
  type: "party_leave";
  id: number;
  party?: string | null;
}
/**
 * As the leader, remove a member or withdraw an invitation.
 */
export interface PartyRemoveRequest {
  type: "party_remove";
  id: number;
  user: string;
}
/**
 * Get your party.
 */
export interface GetPartyRequest {
  type: "party";
  id: number;
}
/**
 * Take a seat and watch. With `seat` or `team`, a seated user moves, before the start.
 */
export interface JoinRequest {
  type: "join";
  id: number;
  table: string;
  invite?: string | null;
  entropy?: string | null;
  seat?: number | null;
  team?: number | null;
}
/**
 * Pass the ready check, and add entropy to the shuffle. After the start it does nothing.
 */
export interface ReadyRequest {
  type: "ready";
  id: number;
  table: string;
  entropy?: string | null;
}
/**
 * As the creator, seat a bot.
 */
export interface AddBotRequest {
  type: "add_bot";
  id: number;
  table: string;
  level?: "easy" | "hard" | "normal";
  key?: string | null;
  seat?: number | null;
}
/**
 * As the creator, before the start, empty a seat. Its user cannot join again.
 */
export interface KickRequest {
  type: "kick";
  id: number;
  table: string;
  seat: number;
}
/**
 * Get a snapshot, with the events after `since`, and then patches.
 *
 * With `view: "spectator"`, even a seated user gets the spectators' view, and the table's delay.
 * With `"open"`, one of the table's `casters` gets that view and every hand, keyed by seat.
 */
export interface WatchRequest {
  type: "watch";
  id: number;
  table: string;
  since?: number | null;
  view?: ("open" | "spectator") | null;
}
/**
 * Stop this socket's messages about a table.
 */
export interface UnwatchRequest {
  type: "unwatch";
  id: number;
  table: string;
}
/**
 * Answer prompt `n` with one of its moves. Sending it again is always safe.
 */
export interface MoveRequest {
  type: "move";
  id: number;
  table: string;
  n: number;
  move: {
    [k: string]: unknown;
  };
}
/**
 * Answer prompt `n` by taking back your last move. Sending it again is always safe.
 */
export interface UndoRequest {
  type: "undo";
  id: number;
  table: string;
  n: number;
}
/**
 * At an unrated table, ask what a bot would play in your place.
 */
export interface HintRequest {
  type: "hint";
  id: number;
  table: string;
}
/**
 * Close every prompt and stop the clocks, or with `false` go on.
 *
 * A player can at an unrated table outside a tournament, and an organiser at any table of theirs.
 */
export interface PauseRequest {
  type: "pause";
  id: number;
  table: string;
  paused?: boolean;
}
/**
 * As the creator of an unrated table, let a bot stand in for a player who is not connected.
 */
export interface HandOverRequest {
  type: "hand_over";
  id: number;
  table: string;
  seat: number;
  level?: "easy" | "hard" | "normal";
}
/**
 * Take your seat back from a bot that stands in for you, as any accepted move also does.
 */
export interface ReclaimRequest {
  type: "reclaim";
  id: number;
  table: string;
}
/**
 * Give up. Before the start it frees your seat, or aborts the table if you made it.
 */
export interface ResignRequest {
  type: "resign";
  id: number;
  table: string;
}
/**
 * Once `absence` allows it: take the win, call the game off, or play on against a bot.
 */
export interface ClaimRequest {
  type: "claim";
  id: number;
  table: string;
  outcome: "abort" | "bot" | "win";
}
/**
 * Get your record against a user, given by id or registered name.
 */
export interface GetHeadToHeadRequest {
  type: "head_to_head";
  id: number;
  user: string;
}
/**
 * After the end, sit down at and watch the one new table with the same seats and settings.
 *
 * With `sit: false` it only watches. Then `join`, with entropy that follows the `seed_hash`.
 */
export interface RematchRequest {
  type: "rematch";
  id: number;
  table: string;
  sit?: boolean;
}
/**
 * Get the offers that await your answer.
 */
export interface ListRematchesRequest {
  type: "list_rematches";
  id: number;
}
/**
 * Turn an offer down. Whoever made it is told, and cannot make it again.
 */
export interface DeclineRematchRequest {
  type: "decline_rematch";
  id: number;
  next: string;
}
/**
 * Ask which seats you could take. It changes nothing, and is refused as `join` would be.
 */
export interface MayJoinRequest {
  type: "may_join";
  id: number;
  table: string;
  invite?: string | null;
}
/**
 * As the creator of a private table, get its invite again.
 */
export interface GetInviteRequest {
  type: "get_invite";
  id: number;
  table: string;
}
/**
 * Ask which standing answers your seat can leave, and which it has left.
 */
export interface GetStandingRequest {
  type: "standing";
  id: number;
  table: string;
}
/**
 * Leave these `answers`, and `withdraw` those to these questions. Your others stay.
 *
 * `since` is the `seq` that you have seen. An answer that has ended since then is not left.
 */
export interface SetStandingRequest {
  type: "set_standing";
  id: number;
  table: string;
  since: number;
  answers?: {
    [k: string]: string;
  };
  /**
   * @maxItems 16
   */
  withdraw?: string[];
}
/**
 * Enter a tournament, or come back to it. `team` names the team to found or join.
 */
export interface TournamentJoinRequest {
  type: "tournament_join";
  id: number;
  tournament: string;
  code?: string | null;
  team?: string | null;
}
/**
 * Be paired no more. A game that has begun goes on.
 */
export interface TournamentWithdrawRequest {
  type: "tournament_withdraw";
  id: number;
  tournament: string;
}
/**
 * Say that you are here for a live game that has a window of days.
 */
export interface TournamentCheckInRequest {
  type: "tournament_check_in";
  id: number;
  tournament: string;
}
/**
 * Suggest a time for a live game that has a window of days, or agree by naming the same.
 */
export interface TournamentSuggestRequest {
  type: "tournament_suggest";
  id: number;
  tournament: string;
  at: number;
}
/**
 * Get a tournament now and whenever it changes, or with `false` stop.
 */
export interface TournamentFollowRequest {
  type: "tournament_follow";
  id: number;
  tournament: string;
  follow?: boolean;
}
/**
 * List the unfinished tournaments that you have entered, organise or cast.
 */
export interface MyTournamentsRequest {
  type: "my_tournaments";
  id: number;
}
/**
 * List your clan's unfinished clan matches and its latest ones, private ones too.
 */
export interface ClanBattlesRequest {
  type: "clan_battles";
  id: number;
}
/**
 * As a player, get what has happened after the entry `since`, by default your last move.
 *
 * A page covers at most 500 entries. For the next, pass its `until` as `since`.
 * `skip_undone` leaves out each move that was taken back in that time, and its `table.undone`.
 */
export interface RecapRequest {
  type: "recap";
  id: number;
  table: string;
  since?: number | null;
  until?: number | null;
  skip_undone?: boolean;
}
/**
 * Be told which match a game's TV channel shows, now and when it moves on.
 */
export interface TvRequest {
  type: "tv";
  id: number;
  game: string;
  follow?: boolean;
}
/**
 * Get the key with which a browser subscribes to this hall's alerts.
 */
export interface PushKeyRequest {
  type: "push_key";
  id: number;
}
/**
 * Have your new items sent to a browser, except the kinds in `skip`, while this token lasts.
 */
export interface PushSubscribeRequest {
  type: "push_subscribe";
  id: number;
  endpoint: string;
  keys: PushKeys;
  /**
   * @maxItems 64
   */
  skip?: (
    | "challenge"
    | "challenge_accepted"
    | "challenge_ended"
    | "clan_news"
    | "clan_request"
    | "friend_accepted"
    | "friend_request"
    | "game_over"
    | "matched"
    | "party_invite"
    | "rematch"
    | "reserved_seat"
    | "search_expired"
    | "time_warning"
    | "tournament_game"
    | "tournament_news"
    | "your_turn"
  )[];
}
/**
 * The keys of a browser's subscription, in Base64url, as its `toJSON` gives them.
 */
export interface PushKeys {
  p256dh: string;
  auth: string;
}
/**
 * End a browser's subscription, whoever made it.
 */
export interface PushUnsubscribeRequest {
  type: "push_unsubscribe";
  id: number;
  endpoint: string;
}
/**
 * Send a test alert to one of your subscriptions now.
 */
export interface PushTestRequest {
  type: "push_test";
  id: number;
  endpoint: string;
}
/**
 * Say that a new item arrived on a screen that you are looking at, so it needs no alert.
 */
export interface PushSeenRequest {
  type: "push_seen";
  id: number;
  item: string;
}
/**
 * The `ok` of each request, by the request's type.
 */
export interface Replies {
  hello: Welcome;
  rename: Account;
  register: Account;
  login: Credentials;
  logout: Done;
  change_password: Done;
  delete_account: Done;
  transfer_code: Code;
  redeem: Credentials;
  carry_over: Carried;
  bot_token: Credentials;
  revoke_bot: Done;
  list_bots: Bots;
  block: Done;
  list_blocks: Blocks;
  challenge: ChallengeSent;
  accept: Seated;
  decline: Done;
  withdraw: Done;
  list_challenges: ChallengeList;
  list_teams: Teams;
  chat: ChatStored;
  chat_history: ChatPage;
  mute: Done;
  clan_create: ClanId;
  clan_edit: Done;
  clan_close: Done;
  clan_join: ClanJoined;
  clan_leave: Done;
  clan_answer: Done;
  clan_set_role: Done;
  clan_remove: Done;
  clan_ban: Done;
  clan: ClanView;
  my_clan: OwnClan;
  clan_chat: ClanChatStored;
  clan_chat_history: ClanChatPage;
  clan_chat_delete: Done;
  ping: Time;
  desk: Desk;
  desk_show: Desk;
  desk_seek: Desk;
  desk_set: Desk;
  desk_revoke: Desk;
  eyrie_map: EyrieMap;
  eyrie_journal: EyrieJournal;
  explore: EyrieAfter;
  explore_choose: EyrieAfter;
  explore_leave: EyrieAfter;
  eyrie: Eyrie;
  hatch: EyrieAfter;
  feed: EyrieAfter;
  train: EyrieAfter;
  name_dragon: EyrieAfter;
  favour_dragon: EyrieAfter;
  release_dragon: EyrieAfter;
  set_team: EyrieAfter;
  find_people: People;
  friend_request: Befriended;
  friend_accept: Befriended;
  friend_remove: Done;
  list_friends: FriendList;
  follow_friends: Done;
  preferences: Preferences;
  hoard: Hoard;
  hoard_give: EyrieAfter;
  hoard_take: EyrieAfter;
  get_holiday: Holiday;
  start_holiday: Holiday;
  end_holiday: Holiday;
  inbox: Items;
  inbox_mark_read: Done;
  inbox_dismiss: Done;
  ladder_join: LadderPlace;
  ladder_leave: LadderPlace;
  create: Seated;
  online: Online;
  lobby: Done;
  my_tables: OwnTables;
  get_email: OwnEmail;
  set_email: OwnEmail;
  remove_email: OwnEmail;
  set_digest: OwnEmail;
  check_mail_link: MailLink;
  confirm_email: MailLink;
  forgot_password: Done;
  reset_password: Credentials;
  unsubscribe: Done;
  queue: Queued;
  unqueue: Unqueued;
  find_ticket: FoundTicket;
  queue_slow: QueuedSlow;
  unqueue_slow: Unqueued;
  slow_tickets: SlowTickets;
  report: Done;
  clan_report: Done;
  acknowledge: Done;
  mod_reports: ReportPage;
  mod_report: Evidence;
  mod_search: FoundUsers;
  mod_user: UserRecord;
  mod_tables: TablePage;
  mod_log: LogPage;
  mod_act: Acted;
  table_role: TableRole;
  end_table: Done;
  tournament_create: TournamentId;
  tournament_edit: Done;
  tournament_start: Done;
  tournament_pause: Done;
  tournament_cancel: Done;
  tournament_announce: Done;
  tournament_remove: Done;
  tournament_replace: Done;
  tournament_correct: Done;
  tournament_lineup: Done;
  tournament_answer: Done;
  party_invite: PartyId;
  party_join: PartyId;
  party_decline: Done;
  party_leave: Done;
  party_remove: Done;
  party: OwnParty;
  join: Seated;
  ready: Done;
  add_bot: SeatNumber;
  kick: Done;
  watch: SeatNumber;
  unwatch: Done;
  move: Stored;
  undo: Stored;
  hint: Suggestion;
  pause: Done;
  hand_over: Done;
  reclaim: Done;
  resign: Done;
  claim: Done;
  head_to_head: HeadToHead;
  rematch: Seated;
  list_rematches: OfferList;
  decline_rematch: Done;
  may_join: OpenSeats;
  get_invite: Invitation;
  standing: StandingSheet;
  set_standing: StandingSheet;
  tournament_join: Entered;
  tournament_withdraw: Done;
  tournament_check_in: Done;
  tournament_suggest: Done;
  tournament_follow: OwnPart;
  my_tournaments: OwnEntries;
  clan_battles: BattleList;
  recap: RecapPage;
  tv: Done;
  push_key: HallKey;
  push_subscribe: Done;
  push_unsubscribe: Done;
  push_test: PushTested;
  push_seen: Done;
}
/**
 * `tables` are the user's unfinished ones, and `muted` the users whose chat they hide.
 */
export interface Welcome {
  type: "ok";
  id: number;
  moderator?: true;
  muted: string[];
  sanctions?: Sanction[];
  server: ServerInfo;
  tables: string[];
  token: string;
  user: User;
}
/**
 * A warning or a rename that is not yet acknowledged, or a mute or a ban that is in force.
 */
export interface Sanction {
  id: string;
  kind: "ban" | "mute" | "rename" | "warning";
  reason?: string;
  time: number;
  until?: number;
}
/**
 * What a client needs to know of a server. `url` is the address to share with others.
 *
 * `name` is the one that its operator gave it. If it is `embeddable`, some sites may frame it.
 */
export interface ServerInfo {
  closed_api?: true;
  embeddable?: true;
  features: string[];
  invite_only?: true;
  limits: {
    [k: string]: number;
  };
  name?: string;
  protocol: number;
  url?: string;
  version: string;
}
/**
 * A guest has neither flag.
 */
export interface User {
  bot_account?: true;
  id: string;
  name: string;
  registered?: true;
}
/**
 * The user, after the change.
 */
export interface Account {
  type: "ok";
  id: number;
  user: User;
}
/**
 * A new token, to be sent in `hello`.
 */
export interface Credentials {
  type: "ok";
  id: number;
  token: string;
  user: User;
}
/**
 * An `ok` with no further fields.
 */
export interface Done {
  type: "ok";
  id: number;
}
/**
 * A code that `redeem` accepts once, within `expires_ms`.
 */
export interface Code {
  type: "ok";
  id: number;
  code: string;
  expires_ms: number;
}
/**
 * What a guest has brought along.
 *
 * `tables` are unfinished. At those in `given_up` you have a seat too, so the guest's is resigned.
 */
export interface Carried {
  type: "ok";
  id: number;
  given_up: string[];
  matches: number;
  tables: string[];
}
/**
 * The user's bot accounts that hold a token.
 */
export interface Bots {
  type: "ok";
  id: number;
  bots: User[];
}
/**
 * The users whom you have blocked, by name.
 */
export interface Blocks {
  type: "ok";
  id: number;
  users: User[];
}
export interface ChallengeSent {
  type: "ok";
  id: number;
  challenge: string;
  invite?: string;
  seat: number | null;
  table: string;
}
/**
 * `seat` is null for an organiser. Only the maker of a private table gets `invite`.
 */
export interface Seated {
  type: "ok";
  id: number;
  invite?: string;
  seat: number | null;
  table: string;
}
export interface ChallengeList {
  type: "ok";
  id: number;
  challenges: OpenChallenge[];
}
/**
 * A challenge by `user` whose game has not begun. Its `id` is also that of its table.
 */
export interface OpenChallenge {
  expires_at: number;
  id: string;
  invited: Invitee[];
  listing: Listing;
  user: User;
}
/**
 * Someone who was challenged. Only the challenger is told their `reason` for declining.
 */
export interface Invitee {
  answer?: "accepted" | "declined" | "expired" | "withdrawn";
  partner?: true;
  reason?:
    | "game"
    | "later"
    | "no_bots"
    | "only_casual"
    | "only_rated"
    | "only_registered"
    | "options"
    | "too_fast"
    | "too_slow";
  seat: number;
  user: User;
}
/**
 * A table in a list, as its spectators see it.
 *
 * While it is waiting, `invited` has the ids of the users for whom an empty seat is reserved.
 */
export interface Listing {
  casters?: User[];
  clock?: SeatClock;
  created_at: number;
  delay_ms?: number;
  game: string;
  id: string;
  invited?: string[];
  name_erased?: true;
  no_holidays?: true;
  options: {
    [k: string]: unknown;
  };
  private?: true;
  rated?: true;
  reserved?: number[];
  result?: Result;
  seats: {
    [k: string]: Seat;
  };
  shown_at?: number;
  size: number;
  status: "aborted" | "finished" | "playing" | "waiting";
  tournament?: string;
}
/**
 * What a seat had left at `Clocks.at`. The turn's time drains first, then the bank.
 */
export interface SeatClock {
  bank_ms: number;
  turn_ms: number;
}
/**
 * How a match ended. `ranks` are places from 1; an aborted match has no winners.
 *
 * `leavers` are ranked down for resigning or leaving. A match that 0.1.0 can replay lists none.
 */
export interface Result {
  digest: string;
  leavers?: number[];
  ranks: {
    [k: string]: number;
  };
  reason: string;
  scores: {
    [k: string]: number;
  };
  secret: string;
  winners: number[];
}
/**
 * Who sits in a seat. With both `user` and `bot`, a bot is standing in for that user.
 */
export interface Seat {
  bot?: "easy" | "hard" | "normal";
  bot_account?: true;
  name: string;
  ready?: true;
  registered?: true;
  resigned?: true;
  user?: string;
}
export interface Teams {
  type: "ok";
  id: number;
  teams: number[][];
}
export interface ChatStored {
  type: "ok";
  id: number;
  line?: Said;
}
/**
 * A line of chat. Only those who are in its room hear it.
 */
export interface Said {
  id?: number;
  organiser?: true;
  room: "players" | "spectators" | "team";
  table: string;
  team?: number;
  text: string;
  time: number;
  type: "chat";
  user: User;
}
export interface ChatPage {
  type: "ok";
  id: number;
  lines: Said[];
  next?: number;
}
export interface ClanId {
  type: "ok";
  id: number;
  clan: string;
}
export interface ClanJoined {
  type: "ok";
  id: number;
  clan: string;
  status: "member" | "requested";
}
/**
 * A clan as you see it. Members get `online`, and its leaders `requests` and `bans`.
 */
export interface ClanView {
  type: "ok";
  id: number;
  bans?: ClanOutcast[];
  clan: Clan;
  online?: string[];
  requests?: ClanApplicant[];
  you: "banned" | "member" | "officer" | "outsider" | "owner" | "requested";
}
/**
 * Someone whom a clan has banned.
 */
export interface ClanOutcast {
  time: number;
  user: User;
}
/**
 * `members` has the owner, the officers and then the rest, the longest-serving first.
 */
export interface Clan {
  created_at: number;
  description: string;
  emblem: string;
  id: string;
  members: ClanMember[];
  name: string;
  open: boolean;
  size: number;
}
export interface ClanMember {
  joined_at: number;
  role: "member" | "officer" | "owner";
  user: User;
}
/**
 * Someone who has asked to join.
 */
export interface ClanApplicant {
  expires_at: number;
  message?: string;
  user: User;
}
/**
 * `requested` is the clan that you have asked to join.
 */
export interface OwnClan {
  type: "ok";
  id: number;
  clan?: ClanSummary;
  requested?: ClanSummary;
  role?: "member" | "officer" | "owner";
}
/**
 * Anyone may join a clan that is `open`. `size` counts its members.
 */
export interface ClanSummary {
  created_at: number;
  description: string;
  emblem: string;
  id: string;
  name: string;
  open: boolean;
  size: number;
}
/**
 * `line` is absent if it was stored before, and has been deleted since.
 */
export interface ClanChatStored {
  type: "ok";
  id: number;
  line?: ClanSaid;
}
/**
 * A line of your clan's chat. `id` rises with each line, and one may come twice.
 */
export interface ClanSaid {
  clan: string;
  id: number;
  text: string;
  time: number;
  type: "clan_chat";
  user: User;
}
export interface ClanChatPage {
  type: "ok";
  id: number;
  lines: ClanSaid[];
  next?: number;
}
/**
 * The server's time, in epoch milliseconds, and the last `seq` of each watched table.
 */
export interface Time {
  type: "ok";
  id: number;
  seqs?: {
    [k: string]: number;
  };
  time: number;
}
/**
 * What your overlay shows. `key` opens it. With `seq`, the table is held at that entry.
 *
 * `version` rises with every change, so the higher of two is the later.
 */
export interface Desk {
  type: "ok";
  id: number;
  hands: boolean;
  key: string;
  names: boolean;
  score: boolean;
  seq?: number;
  standings: boolean;
  table?: string;
  tournament?: string;
  version: number;
}
/**
 * A rare egg is at most `rare_egg_within` trips away.
 */
export interface EyrieMap {
  type: "ok";
  id: number;
  expedition?: Expedition;
  last_expedition?: PastExpedition;
  rare_egg_within: number;
  sites: MapSite[];
}
/**
 * The scene that waits for you, counted from 1. `story` is what has happened before it.
 *
 * With a `table`, it waits for the end of your fight there.
 */
export interface Expedition {
  choices: SceneChoice[];
  dragon: string;
  found: Goods[];
  id: string;
  person?: string;
  scene: number;
  scenes: number;
  site: string;
  story: string[];
  table?: string;
  text: string;
  wild?: DragonPortrait;
}
/**
 * `tests` names what matters in it, and `suits` says whether your dragon has that.
 *
 * It is an element, a strength or a species' name. A strength has a `chance`, in percent.
 */
export interface SceneChoice {
  chance?: number;
  fight?: true;
  id: string;
  suits?: boolean;
  tests?: string;
  text: string;
}
/**
 * Some food, shards or eggs of one sort. An egg or a shard has the kind of its `egg`.
 */
export interface Goods {
  count: number;
  egg?: "flame" | "frost" | "rare" | "stone" | "storm";
  id: string;
  kind: "egg" | "food" | "shard";
  name: string;
}
/**
 * What anyone may see of a dragon. It is drawn from `species`, `age` and the seed `looks`.
 */
export interface DragonPortrait {
  age: "adult" | "drake" | "hatchling";
  element: "flame" | "frost" | "stone" | "storm";
  looks: number;
  name: string;
  rare: boolean;
  species: string;
  species_name: string;
}
/**
 * All that an expedition told and found. The sites in `opened` lead on from its own.
 */
export interface PastExpedition {
  artifact?: JournalPage;
  dragon: string;
  ending?: JournalPage;
  found: Goods[];
  id: string;
  opened: string[];
  secret?: JournalPage;
  site: string;
  story: string[];
}
export interface JournalPage {
  id: string;
  site: string;
  text: string;
  title: string;
}
/**
 * A place on a map that is 1,000 wide and 1,400 tall. `paths` lead to other sites.
 *
 * A `hidden` one has no name or blurb. A `shared` one is open because your clan has been there.
 * `rumour` hints at what is still to be found, and `wilds` is the age of dragon that it suits.
 */
export interface MapSite {
  blurb?: string;
  id: string;
  land: "forest" | "mountain" | "village";
  name?: string;
  paths: string[];
  rumour?: string;
  shared?: true;
  status: "hidden" | "open" | "visited";
  visits: number;
  wilds?: "adult" | "drake" | "hatchling";
  x: number;
  y: number;
}
/**
 * The pieces of the secret that you hold, out of `pieces`, and what else you have met.
 */
export interface EyrieJournal {
  type: "ok";
  id: number;
  artifacts: JournalPage[];
  ending?: JournalPage;
  people: JournalPage[];
  pieces: number;
  secrets: JournalPage[];
}
export interface EyrieAfter {
  type: "ok";
  id: number;
  artifact?: string;
  artifacts: ArtifactCard[];
  care: number;
  dragons: Dragon[];
  eggs: EggOffer[];
  exploring?: string;
  favourite?: string;
  goods: Goods[];
  last_reward?: BattleReward;
  mastery: Mastery;
  max_care: number;
  max_dragons: number;
  max_points: number;
  next_care_at?: number;
  outcome: DeedOutcome;
  prices: DragonStrength;
  rewards_left: number;
  team: string[];
  version: number;
}
/**
 * One that you have not `found` can be borrowed for level battles.
 */
export interface ArtifactCard {
  found: boolean;
  gain: string;
  id: string;
  name: string;
  price: string;
}
/**
 * One of your own. `grows_at` is the growth of its next age, and `full_growth` the most.
 *
 * It has earned `points`, and `training` is what they add. `plan` is what a level battle adds.
 * `next_point_at` is the growth that earns another point.
 * `favourite_food` is there once you have found it out.
 */
export interface Dragon {
  age: "adult" | "drake" | "hatchling";
  element: "flame" | "frost" | "stone" | "storm";
  favourite_food?: string;
  foods_tried: string[];
  full_growth: number;
  grows_at?: number;
  growth: number;
  hatched_at: number;
  id: string;
  level_strength: DragonStrength;
  looks: number;
  name: string;
  next_point_at?: number;
  plan: DragonStrength;
  points: number;
  rare: boolean;
  species: string;
  species_name: string;
  strength: DragonStrength;
  training: DragonStrength;
  trait: string;
  trait_name: string;
}
export interface DragonStrength {
  breath: number;
  claw: number;
  health: number;
}
/**
 * What hatching one would take now: `care`, and one of the eggs `held` or else `shards`.
 */
export interface EggOffer {
  can_hatch: boolean;
  care: number;
  egg: "flame" | "frost" | "rare" | "stone" | "storm";
  held: number;
  name: string;
  odds: EggOdds[];
  shards: number;
}
export interface EggOdds {
  known: boolean;
  name: string;
  percent: number;
  rare: boolean;
  species: string;
}
export interface BattleReward {
  found: Goods[];
  table: string;
}
export interface Mastery {
  next_at?: number;
  next_title?: string;
  parts: MasteryPart[];
  points: number;
  title: string;
}
export interface MasteryPart {
  count: number;
  id: "growth" | "secrets" | "sites" | "species" | "wins";
  points: number;
}
/**
 * What a deed did. A resend with the same `key` gives the same outcome.
 */
export interface DeedOutcome {
  artifact?: string;
  dragon?: string;
  found?: Goods[];
  grew_to?: "adult" | "drake" | "hatchling";
  growth?: number;
  loved_it?: boolean;
  opened?: string[];
  secret?: string;
  story?: string[];
  table?: string;
}
/**
 * All that you keep. `version` rises with every change, so the higher of two is the later.
 *
 * `next_care_at` is left out before the first hatching and while care is full. `team` and
 * `exploring` have ids of dragons. `prices` are the points that one more of each strength costs.
 */
export interface Eyrie {
  type: "ok";
  id: number;
  artifact?: string;
  artifacts: ArtifactCard[];
  care: number;
  dragons: Dragon[];
  eggs: EggOffer[];
  exploring?: string;
  favourite?: string;
  goods: Goods[];
  last_reward?: BattleReward;
  mastery: Mastery;
  max_care: number;
  max_dragons: number;
  max_points: number;
  next_care_at?: number;
  prices: DragonStrength;
  rewards_left: number;
  team: string[];
  version: number;
}
/**
 * The best match is first.
 */
export interface People {
  type: "ok";
  id: number;
  users: User[];
}
/**
 * `friends` is false while your request awaits their answer.
 */
export interface Befriended {
  type: "ok";
  id: number;
  friends: boolean;
  user: User;
}
/**
 * Your friends, those who have asked to be, and those whom you have asked. Each is by name.
 */
export interface FriendList {
  type: "ok";
  id: number;
  friends: Friend[];
  incoming: User[];
  outgoing: User[];
}
/**
 * `playing` is a public table that they are playing at, as its spectators see it.
 */
export interface Friend {
  online: boolean;
  playing?: Listing;
  user: User;
}
/**
 * Who may challenge or invite you, and who sees whether you are online.
 */
export interface Preferences {
  type: "ok";
  id: number;
  challenges: "everyone" | "friends" | "nobody" | "registered";
  presence: "everyone" | "friends" | "nobody";
}
/**
 * `log` has the latest first. `can_take` says, by id, how many of each you could take now.
 *
 * Besides what you gave, you may take `takes_left` more things until `takes_reset_at`. A new
 * member has `new_until`, and before then those can only be food.
 */
export interface Hoard {
  type: "ok";
  id: number;
  can_take: {
    [k: string]: number;
  };
  clan: ClanBadge;
  goods: Goods[];
  growth_percent: number;
  log: HoardLine[];
  new_until?: number;
  sites_shared: number;
  takes_left: number;
  takes_reset_at: number;
}
/**
 * A clan, wherever it is named. `emblem` names the parts from which its emblem is drawn.
 */
export interface ClanBadge {
  emblem: string;
  id: string;
  name: string;
}
/**
 * `user` is left out if their account has been deleted.
 */
export interface HoardLine {
  at: number;
  deed: "gave" | "took";
  goods: Goods;
  user?: User;
}
/**
 * Your budget is `days_a_year`, of which you have `days_left`. You are away `until` then.
 */
export interface Holiday {
  type: "ok";
  id: number;
  days_a_year: number;
  days_left: number;
  until?: number;
}
export interface Items {
  type: "ok";
  id: number;
  items: Item[];
}
/**
 * Something in an inbox. `text` says it in a sentence, and `user` is whom it is from.
 */
export interface Item {
  challenge?: string;
  clan?: string;
  created_at: number;
  expires_at?: number;
  game?: string;
  id: string;
  kind:
    | "challenge"
    | "challenge_accepted"
    | "challenge_ended"
    | "clan_news"
    | "clan_request"
    | "friend_accepted"
    | "friend_request"
    | "game_over"
    | "matched"
    | "party_invite"
    | "rematch"
    | "reserved_seat"
    | "search_expired"
    | "time_warning"
    | "tournament_game"
    | "tournament_news"
    | "your_turn";
  party?: string;
  read: boolean;
  table?: string;
  text: string;
  tournament?: string;
  user?: User;
}
/**
 * Your rating on a ladder. `table` is your game there, if you have one.
 */
export interface LadderPlace {
  type: "ok";
  id: number;
  rating: Rating;
  table?: string;
}
/**
 * A rating in one game. It is `provisional` until its `deviation` has fallen.
 */
export interface Rating {
  deviation: number;
  games: number;
  provisional: boolean;
  rating: number;
}
/**
 * Those of the given users who are connected to any node.
 */
export interface Online {
  type: "ok";
  id: number;
  online: string[];
}
/**
 * The tables that `hello` would now name, newest first and 100 at most.
 */
export interface OwnTables {
  type: "ok";
  id: number;
  tables: OwnListing[];
}
/**
 * One of your tables. A game without a slow clock has `turns` only once its player has gone.
 */
export interface OwnListing {
  casters?: User[];
  clock?: SeatClock;
  created_at: number;
  delay_ms?: number;
  game: string;
  id: string;
  invited?: string[];
  name_erased?: true;
  no_holidays?: true;
  options: {
    [k: string]: unknown;
  };
  private?: true;
  rated?: true;
  reserved?: number[];
  result?: Result;
  seats: {
    [k: string]: Seat;
  };
  shown_at?: number;
  size: number;
  status: "aborted" | "finished" | "playing" | "waiting";
  tournament?: string;
  turns?: OpenTurn[];
}
/**
 * A person for whom a game is waiting, and when their clock runs out if it is running.
 */
export interface OpenTurn {
  seat: number;
  until?: number;
}
/**
 * `address` is confirmed, and `pending` awaits its link. `digest` needs an `address`.
 */
export interface OwnEmail {
  type: "ok";
  id: number;
  address?: string;
  digest: boolean;
  pending?: string;
}
/**
 * The user whom a link is about, and the address to which it was sent.
 */
export interface MailLink {
  type: "ok";
  id: number;
  address: string;
  user: User;
}
/**
 * `wait_ms` is present when missed ready checks keep the ticket from being matched at once.
 */
export interface Queued {
  type: "ok";
  id: number;
  wait_ms?: number;
}
/**
 * `table` is present when the ticket had been matched before it could be cancelled.
 */
export interface Unqueued {
  type: "ok";
  id: number;
  table?: string;
}
/**
 * `table` is where `last` led. `lost` says that it was neither matched nor cancelled.
 */
export interface FoundTicket {
  type: "ok";
  id: number;
  lost?: true;
  table?: string;
  ticket?: OwnTicket;
}
/**
 * What a user is waiting for. `since` is in the future while missed ready checks delay it.
 *
 * With `party`, the ticket is that party's, and its leader queued it.
 */
export interface OwnTicket {
  allow_bots: boolean;
  alone?: true;
  fill_after_ms: number | null;
  fill_level: "easy" | "hard" | "normal";
  game: string;
  id: string;
  keep: boolean;
  options: {
    [k: string]: unknown;
  };
  party?: string;
  seats: number;
  since: number;
}
/**
 * A repeat has no `ticket` if that has ended since. It has `table` if it was matched.
 */
export interface QueuedSlow {
  type: "ok";
  id: number;
  table?: string;
  ticket?: SlowTicket;
}
/**
 * A wait for a game of `days` a turn. With `party`, the ticket is that party's.
 */
export interface SlowTicket {
  allow_bots: boolean;
  days: 1 | 3 | 7;
  expires_at: number;
  game: string;
  id: string;
  options: {
    [k: string]: unknown;
  };
  party?: string;
  seats: number;
  since: number;
}
export interface SlowTickets {
  type: "ok";
  id: number;
  tickets: SlowTicket[];
}
/**
 * A page of reports, newest first.
 */
export interface ReportPage {
  type: "ok";
  id: number;
  next?: string;
  reports: ReportSummary[];
}
/**
 * A report in a list.
 */
export interface ReportSummary {
  clan?: ReportedClan;
  id: string;
  reason: "abuse" | "cheating" | "name" | "other" | "spam" | "stalling";
  reporter: User;
  status: "dismissed" | "open" | "resolved";
  table?: string;
  time: number;
  user: User;
}
/**
 * A clan as it was when it was reported.
 */
export interface ReportedClan {
  description: string;
  emblem: string;
  id: string;
  name: string;
}
/**
 * A whole report. `withheld` says why some of it cannot be shown yet.
 */
export interface Evidence {
  type: "ok";
  id: number;
  chat: ReportedLine[];
  match?: ReportedMatch;
  report: ReportSummary;
  reported_name: string;
  texts: string[];
  withheld?: "delay" | "playing";
}
/**
 * A line of the chat that is kept with a report. A clan's has its id as `line`.
 */
export interface ReportedLine {
  line?: number;
  room: string;
  text: string;
  time: number;
  user: User;
}
/**
 * A match as spectators saw it when it was reported. `replay` is a path, once it is over.
 */
export interface ReportedMatch {
  ending?: string;
  game: string;
  rated: boolean;
  replay?: string;
  seats: ReportedSeat[];
  status: "aborted" | "finished" | "playing" | "waiting";
}
/**
 * A seat when the report was made. With both `user` and `bot`, a bot was standing in.
 */
export interface ReportedSeat {
  bot?: "easy" | "hard" | "normal";
  rank?: number;
  seat: number;
  user?: User;
}
/**
 * The best matches come first.
 */
export interface FoundUsers {
  type: "ok";
  id: number;
  users: FoundUser[];
}
/**
 * A user whom a search found.
 */
export interface FoundUser {
  banned: boolean;
  created_at: number;
  user: User;
}
/**
 * What moderators know of a user. A `protected` one is out of this moderator's reach.
 */
export interface UserRecord {
  type: "ok";
  id: number;
  banned: boolean;
  bots: User[];
  created_at: number;
  dragons?: string[];
  moderator: boolean;
  owner?: User;
  protected: boolean;
  reports: ReportSummary[];
  sanctions: Sanction[];
  tables: Listing[];
  user: User;
}
/**
 * A page of the unfinished tables, private ones too, newest first.
 */
export interface TablePage {
  type: "ok";
  id: number;
  next?: string;
  tables: Listing[];
}
/**
 * A page of the moderators' log, newest first.
 */
export interface LogPage {
  type: "ok";
  id: number;
  entries: LogEntry[];
  next?: string;
}
/**
 * What a moderator did, or with no `moderator` the operator.
 */
export interface LogEntry {
  action: string;
  clan?: string;
  detail?: string;
  id: string;
  moderator?: User;
  reason?: string;
  report?: string;
  table?: string;
  time: number;
  until?: number;
  user?: User;
}
/**
 * Who or what was acted on, the end of a mute or ban, and how much a void has `changed`.
 */
export interface Acted {
  type: "ok";
  id: number;
  changed?: number;
  clan?: ClanBadge;
  until?: number;
  user?: User;
}
/**
 * An `organiser` may pause and end the table. One who is `heard` is in the players' chat.
 */
export interface TableRole {
  type: "ok";
  id: number;
  heard: boolean;
  organiser: boolean;
}
export interface TournamentId {
  type: "ok";
  id: number;
  tournament: string;
}
export interface PartyId {
  type: "ok";
  id: number;
  party: string;
}
/**
 * `party` is absent if you are in none.
 */
export interface OwnParty {
  type: "ok";
  id: number;
  party?: Party;
}
/**
 * `members` are in the order in which they joined. The first is the `leader`.
 */
export interface Party {
  expires_at: number;
  id: string;
  invited: User[];
  leader: string;
  members: User[];
}
/**
 * A seat, or null for a spectator.
 */
export interface SeatNumber {
  type: "ok";
  id: number;
  seat: number | null;
}
/**
 * The `seq` of the entry that holds the move or the undo.
 */
export interface Stored {
  type: "ok";
  id: number;
  seq: number;
}
/**
 * One of the moves of prompt `n`.
 */
export interface Suggestion {
  type: "ok";
  id: number;
  move: {
    [k: string]: unknown;
  };
  n: number;
}
/**
 * Your record against a user, by game. It is not `complete` if old matches were left out.
 */
export interface HeadToHead {
  type: "ok";
  id: number;
  complete: boolean;
  games: {
    [k: string]: Tally;
  };
}
/**
 * Matches in which you were placed above, below or level with a user, or were on their team.
 */
export interface Tally {
  draws: number;
  losses: number;
  together: number;
  wins: number;
}
export interface OfferList {
  type: "ok";
  id: number;
  offers: Offer[];
}
/**
 * `user` waits for you at `next`, the rematch of `table`. `join` that table to accept.
 *
 * With `again` they have offered this rematch before, so it should interrupt nobody. `casters`
 * will see every hand, as they did in the last match.
 */
export interface Offer {
  again: boolean;
  casters?: User[];
  expires_at: number;
  game: string;
  next: string;
  table: string;
  user: User;
}
/**
 * The seats that `join` would give you now, other than your own.
 *
 * `loadout` is what you brought to your own seat, in a game that takes one.
 */
export interface OpenSeats {
  type: "ok";
  id: number;
  loadout?: {
    [k: string]: unknown;
  };
  seats: number[];
}
/**
 * The `invite` that `join` needs.
 */
export interface Invitation {
  type: "ok";
  id: number;
  invite: string;
}
/**
 * The game's `questions`, and the id of each answer that you have left, by its question's.
 */
export interface StandingSheet {
  type: "ok";
  id: number;
  answers: {
    [k: string]: string;
  };
  questions: StandingQuestion[];
}
/**
 * A kind of decision. A seat may leave one of its `answers`, and is otherwise asked.
 */
export interface StandingQuestion {
  answers: StandingChoice[];
  id: string;
  text: string;
}
/**
 * An answer that can be left. Its `text` says what is played, and for how long.
 */
export interface StandingChoice {
  id: string;
  text: string;
}
export interface Entered {
  type: "ok";
  id: number;
  entrant: number;
}
/**
 * `code` is for organisers. `lineup` has the entrants that your clan has named, in order.
 */
export interface OwnPart {
  type: "ok";
  id: number;
  checked_in_until?: number;
  code?: string;
  lineup?: number[];
  organiser?: true;
}
export interface OwnEntries {
  type: "ok";
  id: number;
  entries: OwnEntry[];
}
/**
 * `table` is the game for which you are wanted now.
 *
 * `unasked` says that you are a substitute who has not agreed to the casters.
 */
export interface OwnEntry {
  state?: "active" | "incomplete" | "no_show" | "out" | "removed" | "withdrawn";
  table?: string;
  tournament: TournamentSummary;
  unasked?: true;
}
/**
 * A tournament in a list. `starts_at` is when it started, once it has.
 *
 * With `check_in`, its players choose when to play their live games.
 */
export interface TournamentSummary {
  check_in?: true;
  clan?: ClanBadge;
  created_at: number;
  ended_at?: number;
  format: "arena" | "clan_match" | "knockout" | "league" | "swiss";
  game: string;
  id: string;
  name: string;
  organiser?: User;
  players: number;
  private?: true;
  rated?: true;
  seats: number;
  starts_at?: number;
  status: "cancelled" | "finished" | "paused" | "running" | "waiting";
  weekly?: true;
}
export interface BattleList {
  type: "ok";
  id: number;
  tournaments: TournamentSummary[];
}
/**
 * The events of the entries after `since`, up to and including `until`.
 */
export interface RecapPage {
  type: "ok";
  id: number;
  events: {
    [k: string]: unknown;
  }[];
  since: number;
  until: number;
}
/**
 * The hall's public VAPID key, in Base64url: a browser's `applicationServerKey`.
 */
export interface HallKey {
  type: "ok";
  id: number;
  key: string;
}
/**
 * What the push service did with the alert.
 */
export interface PushTested {
  type: "ok";
  id: number;
  outcome: "gone" | "rejected" | "sent" | "unreachable";
}
/**
 * Each push, by its type.
 */
export interface Pushes {
  user: OwnUser;
  challenge_changed: ChallengeChanged;
  chat: Said;
  chat_missed: ChatMissed;
  clan_chat: ClanSaid;
  clan_chat_deleted: ClanLineDeleted;
  clan_changed: ClanChanged;
  desk_changed: DeskChanged;
  scene: Scene;
  eyrie_changed: EyrieChanged;
  friends: FriendsFeed;
  hoard_changed: HoardChanged;
  holiday: HolidayChanged;
  inbox_item: ItemArrived;
  inbox_read: ItemsMarked;
  inbox_removed: ItemsRemoved;
  ladder_paired: LadderPaired;
  lobby: LobbyFeed;
  email_changed: EmailChanged;
  slow_tickets_changed: SlowTicketsChanged;
  ticket: TicketEntered;
  ticket_ended: TicketEnded;
  matched: Matched;
  requeued: Requeued;
  notice: Notice;
  moderation: Moderated;
  party_changed: PartyChanged;
  snapshot: Snapshot;
  patch: Patch;
  presence: Presence;
  absence: Absence;
  rematch_offer: OfferMade;
  rematch_ended: OfferEnded;
  rematch: RematchOffered;
  standing: StandingChanged;
  tournament: TournamentFeed;
  tournaments_changed: EntriesChanged;
  tv: Featured;
}
/**
 * You have a new name, or have registered, other than by a request on this socket.
 */
export interface OwnUser {
  type: "user";
  user: User;
}
/**
 * A challenge of yours, or to you, was made or answered. It is `open` until its table starts
 * or is called off.
 */
export interface ChallengeChanged {
  challenge: string;
  invited: Invitee[];
  open: boolean;
  type: "challenge_changed";
}
/**
 * A line may not have reached you. `chat_history` has it.
 */
export interface ChatMissed {
  table: string;
  type: "chat_missed";
}
/**
 * A line of your clan's chat has been deleted.
 */
export interface ClanLineDeleted {
  clan: string;
  line: number;
  type: "clan_chat_deleted";
}
/**
 * Your clan has changed, or your place in a clan has. `clan` tells how it is now.
 */
export interface ClanChanged {
  clan: string;
  type: "clan_changed";
}
/**
 * Your desk has changed. Ask for `desk` again if you have an earlier `version`.
 */
export interface DeskChanged {
  type: "desk_changed";
  version: number;
}
/**
 * What an overlay shows. The snapshots and patches that follow it are those of its `table`.
 *
 * `hands` says that they have every hand, with `private` keyed by seat. `time` is the server's.
 */
export interface Scene {
  event?: SceneEvent;
  hands: boolean;
  held?: Hold;
  names: boolean;
  score: boolean;
  table?: string;
  time: number;
  type: "scene";
}
/**
 * What an overlay shows of a tournament. `round` and `board` are those of its table, if any.
 *
 * `series`, `best_of` and `clans` come with the desk's `score`, and `standings` with its own.
 */
export interface SceneEvent {
  best_of?: number;
  board?: number;
  clans?: BattleLine[];
  format: "arena" | "clan_match" | "knockout" | "league" | "swiss";
  game: string;
  name: string;
  planned_rounds?: number;
  round: number;
  series?: SeriesSide[];
  standings?: SceneLine[];
  status: "cancelled" | "finished" | "paused" | "running" | "waiting";
}
/**
 * A clan in the standings of a battle. `ready` says that it has a line-up.
 */
export interface BattleLine {
  clan: ClanBadge;
  counted: number[];
  points: number;
  rank: number;
  ready?: true;
}
export interface SeriesSide {
  name: string;
  wins: number;
}
/**
 * An entrant in an overlay's standings. `playing` says that it is at the table shown.
 */
export interface SceneLine {
  name: string;
  playing?: true;
  points: number;
  rank: number;
}
/**
 * A table is held at `seq`, made `at` that time. `first` is its deal, and `last` the latest.
 */
export interface Hold {
  at: number;
  first: number;
  last: number;
  seq: number;
}
/**
 * Your Eyrie has changed. Ask for `eyrie` again if you have an earlier `version`.
 */
export interface EyrieChanged {
  type: "eyrie_changed";
  version: number;
}
/**
 * Your friends and requests, whole.
 */
export interface FriendsFeed {
  friends: Friend[];
  incoming: User[];
  outgoing: User[];
  type: "friends";
}
/**
 * Your clan's hoard has changed.
 */
export interface HoardChanged {
  type: "hoard_changed";
}
/**
 * You have started a holiday or come back early, on this socket or another.
 */
export interface HolidayChanged {
  days_a_year: number;
  days_left: number;
  type: "holiday";
  until?: number;
}
/**
 * There is a new item in your inbox. It may be pushed twice, with the same `id`.
 */
export interface ItemArrived {
  item: Item;
  type: "inbox_item";
}
/**
 * These items have been read, on this device or another.
 */
export interface ItemsMarked {
  ids: string[];
  type: "inbox_read";
}
/**
 * These items have left your inbox.
 */
export interface ItemsRemoved {
  ids: string[];
  type: "inbox_removed";
}
/**
 * A ladder has seated you. Watch the table, and send `ready`.
 */
export interface LadderPaired {
  game: string;
  table: string;
  type: "ladder_paired";
}
/**
 * The newest open and live public tables, the busiest queues, and how many are online.
 */
export interface LobbyFeed {
  online: number;
  queues: QueueCount[];
  tables: Listing[];
  type: "lobby";
}
/**
 * How many users are waiting in one queue.
 */
export interface QueueCount {
  game: string;
  options: {
    [k: string]: unknown;
  };
  seats: number;
  waiting: number;
}
/**
 * Your address or your digest setting has changed. `get_email` says how.
 */
export interface EmailChanged {
  type: "email_changed";
}
/**
 * One of your tickets for games over days has come or gone. `slow_tickets` lists them.
 */
export interface SlowTicketsChanged {
  type: "slow_tickets_changed";
}
/**
 * You are in the queue. Each of your sockets is told.
 */
export interface TicketEntered {
  ticket: OwnTicket;
  type: "ticket";
}
/**
 * The ticket with this id has ended without a match. Each of your sockets is told.
 */
export interface TicketEnded {
  reason: "away" | "cancelled" | "party" | "playing" | "replaced";
  ticket: string;
  type: "ticket_ended";
}
/**
 * The queue or a `tournament` seated you. The socket watches the table; a snapshot follows.
 */
export interface Matched {
  seat: number;
  table: string;
  tournament?: string;
  type: "matched";
}
/**
 * Someone else failed the ready check at `table`, and your ticket is in its old place.
 */
export interface Requeued {
  table: string;
  type: "requeued";
}
/**
 * An announcement by the operator.
 */
export interface Notice {
  text: string;
  type: "notice";
}
/**
 * The user's name, sanctions or role has changed. It replaces what `hello` said of them.
 */
export interface Moderated {
  moderator?: true;
  sanctions: Sanction[];
  type: "moderation";
  user: User;
}
/**
 * Your party has changed, or you have joined or left one. `party` tells how it is now.
 */
export interface PartyChanged {
  type: "party_changed";
}
/**
 * Replaces all of a table's state. For a spectator, `seat`, `private` and `prompt` are null.
 *
 * In the open view `private` has every hand, keyed by seat. `standing` has the seat's standing
 * answers, if it has left any.
 */
export interface Snapshot {
  events: {
    [k: string]: unknown;
  }[];
  private: {
    [k: string]: unknown;
  } | null;
  prompt: Prompt | null;
  public: Public;
  seat: number | null;
  seq: number;
  standing?: {
    [k: string]: string;
  };
  table: string;
  type: "snapshot";
}
/**
 * A seat's decision. `moves[0]` is the default; `undo` says its last move may be taken back.
 */
export interface Prompt {
  moves: {
    [k: string]: unknown;
  }[];
  n: number;
  undo?: true;
}
/**
 * What everyone at a table sees. `size` is its number of seats.
 *
 * Spectators get `shown_at` while the game has begun and a delay still hides its deal.
 * `ready_by` is when a tournament's table stops waiting for its players.
 * `paused_until` marks an organiser's pause, and is when it ends by itself.
 */
export interface Public {
  board?: {
    [k: string]: unknown;
  };
  casters?: User[];
  clocks?: Clocks;
  creator?: string;
  delay_ms?: number;
  game: string;
  no_holidays?: true;
  options: {
    [k: string]: unknown;
  };
  paused?: true;
  paused_until?: number;
  private?: true;
  rated?: true;
  ready_by?: number;
  ready_check?: true;
  reserved?: {
    [k: string]: User;
  };
  result?: Result;
  seats: {
    [k: string]: Seat;
  };
  seed_hash: string;
  shown_at?: number;
  size: number;
  status: "aborted" | "finished" | "playing" | "waiting";
  teams?: number[][];
  to_move?: number[];
  tournament?: string;
}
/**
 * The table's time control. The `running` seats have been spending time since `at`.
 *
 * `holidays` says until when each seat that is on holiday has its clock stopped.
 */
export interface Clocks {
  at?: number;
  bank_ms: number;
  holidays?: {
    [k: string]: number;
  };
  running?: number[];
  seats?: {
    [k: string]: SeatClock;
  };
  turn_ms: number;
}
/**
 * One stored entry. `public` and `private` are merge patches; `prompt` replaces whole.
 */
export interface Patch {
  events: {
    [k: string]: unknown;
  }[];
  private?: {
    [k: string]: unknown;
  };
  prompt?: Prompt | null;
  public: {
    [k: string]: unknown;
  };
  seq: number;
  table: string;
  type: "patch";
}
/**
 * The seats whose users watch the table now, and the number of spectators.
 */
export interface Presence {
  connected: number[];
  table: string;
  type: "presence";
  watching: number;
}
/**
 * The `seats` that hold the game up, and what each other seat may claim from `claim_at` on.
 *
 * With no `seats` it takes the last one back. A snapshot or the end of the match does so too.
 */
export interface Absence {
  claim_at?: number;
  outcomes: {
    [k: string]: ("abort" | "bot" | "win")[];
  };
  seats: number[];
  table: string;
  type: "absence";
}
/**
 * You are offered a rematch. Each of your sockets is told, whatever it watches.
 */
export interface OfferMade {
  offer: Offer;
  type: "rematch_offer";
}
/**
 * The offer to `user` no longer stands. They are told, and so is whoever waits for them.
 */
export interface OfferEnded {
  next: string;
  reason: "accepted" | "declined" | "expired" | "withdrawn";
  table: string;
  type: "rematch_ended";
  user: User;
}
/**
 * A player of `table` wants a rematch at `next`. Send `rematch` to join them.
 */
export interface RematchOffered {
  next: string;
  table: string;
  type: "rematch";
  user: User;
}
/**
 * All your standing answers at a table that you watch, after one was changed or has ended.
 */
export interface StandingChanged {
  answers: {
    [k: string]: string;
  };
  table: string;
  type: "standing";
}
/**
 * A tournament that you follow. It always has your own line and your latest game.
 */
export interface TournamentFeed {
  tournament: Tournament;
  type: "tournament";
}
/**
 * A whole tournament, as its spectators may know it.
 *
 * `round` is the current one, or 0 before the start. `ends_at` is when that round, or an arena's
 * pairing, must end. `open` says that it takes entries. `partial` says that a limit has left lines
 * or games out. `next` is the following week's tournament.
 */
export interface Tournament {
  check_in?: true;
  clan?: ClanBadge;
  clans?: BattleLine[];
  created_at: number;
  description: string;
  ended_at?: number;
  ends_at?: number;
  format: "arena" | "clan_match" | "knockout" | "league" | "swiss";
  game: string;
  id: string;
  name: string;
  next?: string;
  next_round_at?: number;
  notes: TournamentNote[];
  open?: true;
  organiser?: User;
  partial?: true;
  planned_rounds?: number;
  players: number;
  private?: true;
  rated?: true;
  round: number;
  rounds: TournamentRound[];
  seats: number;
  standings: TournamentLine[];
  starts_at?: number;
  status: "cancelled" | "finished" | "paused" | "running" | "waiting";
  terms: TournamentTerms;
  weekly?: true;
}
/**
 * What an organiser did. `names` are those of the entrants that it concerns.
 *
 * `by_player` marks a change to the standings by an organiser who plays, or whose clan does.
 */
export interface TournamentNote {
  after?: number[];
  before?: number[];
  board?: number;
  by?: User;
  by_player?: true;
  kind:
    | "announced"
    | "cancelled"
    | "corrected"
    | "ended"
    | "paused"
    | "removed"
    | "replaced"
    | "resumed";
  names: string[];
  round?: number;
  text?: string;
  time: number;
}
/**
 * An arena has one round, whose boards are numbered in the order of their pairing.
 */
export interface TournamentRound {
  games: TournamentGame[];
  round: number;
}
/**
 * A game, or with one entrant a bye. `names`, `places` and `points` follow `entrants`.
 *
 * `number` counts the games of a knockout's series. A place of 0 is a loss by absence.
 * `present` are the entrants who have come for a game that has a window of days, and `times`
 * has when each has suggested playing it, or 0.
 */
export interface TournamentGame {
  board: number;
  corrected?: true;
  entrants: number[];
  names: string[];
  number: number;
  places?: number[];
  points?: number[];
  present?: number[];
  status: "finished" | "playing" | "waiting";
  table?: string;
  times?: number[];
}
/**
 * An entrant, which is a player or a team, in the standings. `entrant` is its number.
 *
 * `team` says that its players chose its `name`, by which others can join it.
 */
export interface TournamentLine {
  clan?: string;
  entrant: number;
  name: string;
  played: number;
  players: User[];
  points: number;
  rank: number;
  rating?: number;
  seed?: number;
  state: "active" | "incomplete" | "no_show" | "out" | "removed" | "withdrawn";
  team?: true;
  tiebreaks: number[];
  wins: number;
}
/**
 * How a tournament is played and who may enter: `tournament_create` with its defaults.
 *
 * `tiebreaks` names the numbers of that name in the standings. `challenger` is the clan that
 * offered a challenge.
 */
export interface TournamentTerms {
  admits: "all" | "bots" | "people";
  best_of?: number;
  best_scores?: number;
  boards?: number;
  break_ms: number;
  bye_points: number;
  casters?: User[];
  challenger?: string;
  clock: SeatClock;
  delay_ms: number;
  duration_ms?: number;
  least_seats: number;
  max_players: number;
  max_rating?: number;
  members_only?: true;
  min_rating?: number;
  needs_code?: true;
  no_show_ms: number;
  options: {
    [k: string]: unknown;
  };
  round_ms?: number;
  team_size: number;
  tiebreaks: string[];
  time_zone?: string;
  window_days?: number;
}
/**
 * Your part in a tournament has changed. `my_tournaments` tells how it is now.
 */
export interface EntriesChanged {
  type: "tournaments_changed";
}
/**
 * The match that a game's TV channel now shows, if there is any. Send `watch` to see it.
 */
export interface Featured {
  game: string;
  table: string | null;
  type: "tv";
}
/**
 * A refusal. `id` is null when the frame could not be read as a request.
 */
export interface ErrorReply {
  code:
    | "bad_request"
    | "forbidden"
    | "illegal_move"
    | "not_found"
    | "not_seated"
    | "not_your_turn"
    | "rate_limited"
    | "stale_prompt"
    | "table_full"
    | "unauthorized"
    | "unavailable";
  id: number | null;
  message: string;
  type: "error";
}
/**
 * An event of the table itself, as opposed to one of its game.
 *
 * Only its own seat gets `table.answered`, before the events of a standing answer's `move`.
 */
export interface TableEvent {
  kind:
    | "table.absent"
    | "table.answered"
    | "table.claimed"
    | "table.ended"
    | "table.forfeited"
    | "table.handed_over"
    | "table.holiday"
    | "table.joined"
    | "table.left"
    | "table.paused"
    | "table.ready"
    | "table.reclaimed"
    | "table.renamed"
    | "table.resigned"
    | "table.resumed"
    | "table.returned"
    | "table.started"
    | "table.timed_out"
    | "table.undone";
  move?: {
    [k: string]: unknown;
  };
  seat?: number;
}
/**
 * The table ends with no winner.
 */
export interface Aborted {
  kind: "abort";
  reason: string;
  at?: number;
  used?: number;
}
/**
 * A tournament's table gives up on these seats, whose players left or never came to play.
 */
export interface Absent {
  kind: "absent";
  seats: number[];
  at?: number;
  used?: number;
}
/**
 * One account. `records` has its rows from each of the store's tables, by the table's name.
 */
export interface AccountData {
  banned: boolean;
  created_at: number;
  matches: OwnMatch[];
  records: {
    [k: string]: {
      [k: string]: unknown;
    }[];
  };
  seen_at: number;
  user: User;
}
/**
 * A table at which a user sits or sat at the end, or of which they are the creator.
 */
export interface OwnMatch {
  number: number;
  rating_change?: number;
  seat?: number;
  table: Listing;
}
/**
 * A tournament's round has run out of time, and the game ends by the places so far.
 */
export interface Adjudicated {
  kind: "adjudicate";
  at?: number;
  used?: number;
}
/**
 * A named rank, which begins at a rating in the arena.
 */
export interface ArenaRank {
  name: string;
  rating: number;
}
/**
 * A house bot takes a seat.
 */
export interface BotAdded {
  kind: "add_bot";
  seat: number;
  level: "easy" | "hard" | "normal";
  key?: string | null;
  loadout?: {
    [k: string]: unknown;
  } | null;
  at?: number;
  used?: number;
}
/**
 * A guest has signed in as `user`, who takes over their hosting, reservation and seat.
 *
 * The seat stays the guest's if the user has one already.
 */
export interface CarriedOver {
  kind: "carry_over";
  guest: string;
  user: User;
  at?: number;
  used?: number;
}
/**
 * Stores the time that the clocks have used, so that a takeover does not give it back.
 */
export interface Checkpoint {
  kind: "checkpoint";
  at?: number;
  used?: number;
}
/**
 * A seat takes the win from `absent` players, or has bots play for them.
 */
export interface Claimed {
  kind: "claim";
  seat: number;
  outcome: "bot" | "win";
  absent: number[];
  at?: number;
  used?: number;
}
/**
 * A page of clans, the largest first.
 */
export interface ClanList {
  clans: ClanSummary[];
  next?: string;
}
/**
 * The first entry. `rules` is the game's rules version.
 */
export interface Created {
  kind: "create";
  table: string;
  game: string;
  rules: number;
  size: number;
  options: {
    [k: string]: unknown;
  };
  seed_hash: string;
  creator?: string | null;
  clock?: Clock | null;
  private?: boolean;
  rated?: boolean;
  ready_check?: boolean;
  queued?: boolean;
  delay_ms?: number;
  reserved?: {
    [k: string]: User;
  };
  no_holidays?: boolean;
  tournament?: string | null;
  ready_ms?: number;
  casters?: User[];
  at?: number;
  used?: number;
}
/**
 * A match as one viewer got it. In the `open` view, `private` is keyed by seat.
 */
export interface Frames {
  patches: Patch[];
  snapshot: Snapshot;
}
/**
 * An installed game. `options` is a JSON Schema, and `clock` the one that suits it.
 *
 * It is `cooperative`, and so never rated, if no preset or default setup has opposing teams.
 * A rated or tournament table must have its `level_options`.
 */
export interface GameInfo {
  clock: SeatClock;
  cooperative?: true;
  id: string;
  level_options?: {
    [k: string]: unknown;
  };
  name: string;
  options: {
    [k: string]: unknown;
  };
  presets: GamePreset[];
  rules: number;
  seats: number[];
  summary: string;
  web?: GameWeb;
}
/**
 * A suggested setup, which takes people about `minutes` at the smallest of its `seats`.
 */
export interface GamePreset {
  minutes: number;
  name: string;
  options: {
    [k: string]: unknown;
  };
  seats: number[];
}
/**
 * What a plug-in brings for the browser. Each of `files` is served at `base` plus its name.
 *
 * They are those of `table.js`, `table.css`, `cover.svg` and `rules.md` that it has.
 */
export interface GameWeb {
  base: string;
  files: string[];
}
/**
 * The games on offer. Those that are `withheld` are installed, but cannot be begun.
 */
export interface Games {
  games: GameInfo[];
  withheld?: GameInfo[];
}
/**
 * Either a `sub` or a `bot`. `name` is for a user whom the hall has not seen before.
 */
export interface GivenSeat {
  sub?: string | null;
  name?: string | null;
  bot?: ("easy" | "hard" | "normal") | null;
}
/**
 * A bot stands in for a seat's user.
 */
export interface HandedOver {
  kind: "hand_over";
  seat: number;
  level: "easy" | "hard" | "normal";
  at?: number;
  used?: number;
}
/**
 * `failing` names what keeps the node from being ready.
 */
export interface Health {
  failing?: string[];
  ok: boolean;
}
/**
 * A page of a user's matches, the last to end first.
 */
export interface History {
  matches: PlayedMatch[];
  next?: string;
}
/**
 * A finished match in a user's history. `unrated` says why a rated table did not count.
 */
export interface PlayedMatch {
  ended_at?: number;
  rating_change?: number;
  seat: number;
  table: Listing;
  unrated?:
    | "new_opponent"
    | "no_places"
    | "repeated"
    | "same_owner"
    | "short_handed"
    | "too_short"
    | "voided";
}
/**
 * A user takes a seat, and gives up any other. `loadout` is what they bring to the game.
 */
export interface Joined {
  kind: "join";
  seat: number;
  user: User;
  entropy?: string;
  loadout?: {
    [k: string]: unknown;
  } | null;
  at?: number;
  used?: number;
}
/**
 * A game's best bot accounts and its marks, highest first. It pairs bots while it is `open`.
 */
export interface Ladder {
  marks: LadderMark[];
  open: boolean;
  rungs: LadderRung[];
}
/**
 * A house bot's rating, which never moves.
 */
export interface LadderMark {
  level: "easy" | "hard" | "normal";
  rating: number;
}
/**
 * A bot account on a ladder. `table` is its game now if it is `playing`, or else its last.
 */
export interface LadderRung {
  draws: number;
  losses: number;
  rating: Rating;
  state: "away" | "playing" | "waiting";
  table?: string;
  user: User;
  wins: number;
}
/**
 * The best players of a game, by rating less twice the deviation.
 */
export interface Leaderboard {
  players: Standing[];
}
/**
 * A row of a leaderboard.
 */
export interface Standing {
  rating: Rating;
  user: User;
}
/**
 * A seat is emptied before the start.
 */
export interface Left {
  kind: "leave";
  seat: number;
  kicked?: boolean;
  at?: number;
  used?: number;
}
/**
 * What anyone may see of a master. `rank` is their named rank in the arena.
 */
export interface MasterCard {
  dragons: number;
  favourite?: DragonPortrait;
  mastery: number;
  rank?: string;
  title: string;
  user: User;
}
export interface MasterRanks {
  masters: MasterCard[];
  ranks: ArenaRank[];
}
/**
 * What a match did to its players' ratings. It is empty until the match has been rated.
 */
export interface MatchRatings {
  seats: RatedSeat[];
}
/**
 * A seat's `rating_change` from one match, or why it has none. `rating` is today's.
 */
export interface RatedSeat {
  rating?: Rating;
  rating_change?: number;
  seat: number;
  unrated?:
    | "new_opponent"
    | "no_places"
    | "repeated"
    | "same_owner"
    | "short_handed"
    | "too_short"
    | "voided";
}
/**
 * A move, made by the seat's user unless `by` says otherwise.
 *
 * `ending` is 2 if the rules of version 1 would have ended the match differently here. `away` then
 * has the seats whose players had missed a turn and were not connected.
 */
export interface Moved {
  kind: "move";
  seat: number;
  n: number;
  move: {
    [k: string]: unknown;
  };
  by?: ("bot" | "clock" | "standing") | null;
  ending?: 1 | 2;
  away?: number[];
  at?: number;
  used?: number;
}
/**
 * With the same `key` it is opened only once. `reference` is handed back as it is.
 */
export interface NewSiteTable {
  game: string;
  /**
   * @minItems 1
   * @maxItems 64
   */
  seats: [GivenSeat, ...GivenSeat[]];
  options?: {
    [k: string]: unknown;
  } | null;
  clock?: Clock | null;
  rated?: boolean;
  private?: boolean;
  ready_check?: boolean;
  delay_ms?: number;
  key?: string | null;
  reference?: string | null;
}
/**
 * A seat's clock stands still from this entry to the first at or after `until`.
 *
 * `since` is when the holiday began. An early return has the same `since` and a sooner `until`.
 */
export interface OnHoliday {
  kind: "holiday";
  seat: number;
  since: number;
  until: number;
  at?: number;
  used?: number;
}
/**
 * An organiser pauses the game, or any pause ends by their word or by running out.
 */
export interface OrganiserPaused {
  kind: "organiser_pause";
  paused: boolean;
  at?: number;
  used?: number;
}
/**
 * A seat pauses or resumes the game.
 */
export interface Paused {
  kind: "pause";
  seat: number;
  paused: boolean;
  at?: number;
  used?: number;
}
/**
 * The body of every answer with a status of 400 or more.
 */
export interface Problem {
  code:
    | "bad_request"
    | "forbidden"
    | "illegal_move"
    | "not_found"
    | "not_seated"
    | "not_your_turn"
    | "rate_limited"
    | "stale_prompt"
    | "table_full"
    | "unauthorized"
    | "unavailable";
  message: string;
}
/**
 * A user, with their ratings by game.
 */
export interface Profile {
  created_at: number;
  ratings: {
    [k: string]: Rating;
  };
  user: User;
}
/**
 * A rating `before` the first of its `points`, which end at the current rating.
 */
export interface RatingCurve {
  before: number;
  points: RatingPoint[];
}
/**
 * A rating after one match. `day` is the time at which that day began in UTC.
 */
export interface RatingPoint {
  day: number;
  rating: number;
}
/**
 * How a user's rating has changed, for each game in which they have one.
 */
export interface RatingHistory {
  games: {
    [k: string]: RatingCurve;
  };
}
/**
 * A seat is ready.
 */
export interface Readied {
  kind: "ready";
  seat: number;
  entropy?: string;
  at?: number;
  used?: number;
}
/**
 * A user takes their seat back from a bot.
 */
export interface Reclaimed {
  kind: "reclaim";
  seat: number;
  at?: number;
  used?: number;
}
/**
 * Users who have a seat or a reservation are shown under new names.
 */
export interface Renamed {
  kind: "rename";
  users: User[];
  at?: number;
  used?: number;
}
/**
 * A finished match: all its entries, and the result with the revealed secret.
 */
export interface Replay {
  entries: (
    | Created
    | Joined
    | BotAdded
    | Left
    | Readied
    | Moved
    | Undone
    | Resigned
    | HandedOver
    | Reclaimed
    | Paused
    | TakenOver
    | Checkpoint
    | Aborted
    | Claimed
    | Renamed
    | CarriedOver
    | Unreserved
    | OnHoliday
    | Absent
    | Adjudicated
    | OrganiserPaused
  )[];
  format: "wyrmhall-replay";
  name_erased?: true;
  result: Result;
  version: number;
}
/**
 * A seat takes back its last move.
 */
export interface Undone {
  kind: "undo";
  seat: number;
  n: number;
  at?: number;
  used?: number;
}
/**
 * A seat gives up. `ending` and `away` are as for a move.
 */
export interface Resigned {
  kind: "resign";
  seat: number;
  ending?: 1 | 2;
  away?: number[];
  at?: number;
  used?: number;
}
/**
 * A node begins to run the table. No clock is charged for the time since the last entry.
 */
export interface TakenOver {
  kind: "takeover";
  at?: number;
  used?: number;
}
/**
 * An empty seat is no longer reserved.
 */
export interface Unreserved {
  kind: "unreserve";
  seat: number;
  at?: number;
  used?: number;
}
/**
 * A clan's table for a quarter of a year, such as `2027-1`. `seasons` are all that it has.
 */
export interface Season {
  events: number;
  season: string;
  seasons: string[];
  table: SeasonLine[];
}
export interface SeasonLine {
  events: number;
  points: number;
  rank: number;
  user: User;
  wins: number;
}
/**
 * Whose a seat is. A user who has deleted their account, or is not the site's, has no `sub`.
 */
export interface SiteSeat {
  bot?: "easy" | "hard" | "normal";
  name: string;
  sub?: string;
  user?: string;
}
/**
 * One of the site's tables, as its spectators know it.
 *
 * A rematch has no `reference`. Its `rematch_of` is the table that the site opened.
 */
export interface SiteTable {
  created_at: number;
  game: string;
  id: string;
  rated?: true;
  reference?: string;
  rematch_of?: string;
  result?: Result;
  seats: SiteSeat[];
  status: "aborted" | "finished" | "playing" | "waiting";
}
/**
 * A page of tables, newest first. Pass `next` as `after` to get the following one.
 */
export interface Tables {
  next?: string;
  tables: Listing[];
}
export interface TournamentPage {
  next?: string;
  tournaments: TournamentSummary[];
}
export interface Trophies {
  next?: string;
  trophies: Trophy[];
}
/**
 * A place among the first three.
 */
export interface Trophy {
  place: number;
  tournament: TournamentSummary;
}
/**
 * All that the server keeps about a user and their bot accounts.
 */
export interface UserData {
  account: AccountData;
  bot_accounts: AccountData[];
  format: "wyrmhall-data";
  made_at: number;
  version: number;
}
/**
 * Both fields are absent for a user who is in no clan.
 */
export interface UsersClan {
  clan?: ClanSummary;
  role?: "member" | "officer" | "owner";
}
