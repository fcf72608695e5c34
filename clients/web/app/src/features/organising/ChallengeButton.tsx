import { useState } from "preact/hooks";
import { ClanApi, type ClanBadge } from "wyrmhall-client";
import { gameById, isOffered } from "../../catalog/games";
import { optionSchemas } from "../../catalog/setup";
import { go } from "../../router/location";
import { api } from "../../session/client";
import { ARENA } from "../../session/eyrie";
import { Emblem } from "../../ui/Emblem";
import { Choices, Form, Input, Select } from "../../ui/forms";
import { Icon } from "../../ui/Icon";
import { Pending } from "../../ui/Pending";
import { useLoaded } from "../../ui/useLoaded";
import { useSettled } from "../../ui/useSettled";
import { plural } from "../../ui/words";
import { DialogButton } from "./DialogButton";
import { LONGEST, organising } from "./requests";
import { pageOf } from "./stages";

const BOARDS = [3, 4, 5];
/** Both have just checked in, but one may have put their phone down. */
const NO_SHOW_MS = 3 * 60_000;

interface Props {
  own: ClanBadge;
  /** Without one, the leader first chooses among the clans. */
  rival?: ClanBadge;
}

/** Lets a clan's leader challenge another clan to a battle in the Dragon Arena. */
export function ChallengeButton({ own, rival }: Props) {
  if (!isOffered(ARENA)) return null;
  const label = (
    <>
      <Icon name="swords" /> {rival ? "Challenge to a battle" : "Challenge a clan"}
    </>
  );
  return (
    <DialogButton label={label} title="A battle of dragons" class="primary">
      {() => <Challenge own={own} rival={rival} />}
    </DialogButton>
  );
}

function Challenge({ own, rival: given }: Props) {
  const [rival, choose] = useState(given);
  const [boards, setBoards] = useState(3);
  const [arena, setArena] = useState("meadow");
  if (!rival) return <Rivals own={own} choose={choose} />;
  const game = gameById(ARENA);
  const arenas = game && Object.fromEntries(optionSchemas(game)).arena;
  const send = async () => {
    const id = await organising().create({
      name: titleOf(own, rival),
      game: ARENA,
      seats: 2,
      options: { arena },
      format: "clan_match",
      challenge: true,
      clans: [own.id, rival.id],
      boards,
      admits: "people",
      no_show_ms: NO_SHOW_MS,
    });
    go(pageOf(id));
  };
  return (
    <Form submit="Send the challenge" action={send}>
      <p>
        <Emblem clan={rival} size={32} /> If{" "}
        <b>
          <bdi>{rival.name}</bdi>
        </b>{" "}
        accepts, each clan has two days to name a secret line-up, and then a week to play. Every
        board is level, so a newcomer’s dragons are as strong as anyone’s.
      </p>
      <Choices
        label="Boards"
        help="Each is one game, between a player of each clan. A board that only one clan fills is that clan’s point."
        value={boards}
        options={BOARDS.map((count) => [count, String(count)] as const)}
        onChange={setBoards}
      />
      <Select
        label="Arena"
        value={arena}
        help={arenas?.description}
        options={Object.entries(arenas?.labels ?? {})}
        onChange={setArena}
      />
    </Form>
  );
}

function titleOf(...clans: ClanBadge[]): string {
  const room = Math.floor((LONGEST.name - " v ".length) / 2);
  const short = (letters: string[]) =>
    (letters.length > room ? [...letters.slice(0, room - 1), "…"] : letters).join("");
  return clans.map(({ name }) => short([...name])).join(" v ");
}

function Rivals({ own, choose }: { own: ClanBadge; choose(rival: ClanBadge): void }) {
  const [text, setText] = useState("");
  const search = useSettled(text.trim());
  const find = () => new ClanApi(api).list({ search: search || undefined, limit: 8 });
  const { value, error } = useLoaded(search, find);
  const others = value?.clans.filter(({ id }) => id !== own.id);
  return (
    <div class="stack">
      <Input label="Find a clan by name" value={text} onInput={setText} autocomplete="off" />
      {!others && <Pending error={error} />}
      {others?.length === 0 && <p role="status">No other clan was found.</p>}
      {others?.map((clan) => (
        <button key={clan.id} type="button" class="button" onClick={() => choose(clan)}>
          <Emblem clan={clan} size={32} />
          <bdi class="grow">{clan.name}</bdi>
          <small class="muted">{plural(clan.size, "member")}</small>
        </button>
      ))}
    </div>
  );
}
