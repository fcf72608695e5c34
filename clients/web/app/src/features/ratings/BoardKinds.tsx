import { leaderboardsPath } from "./words";

const KINDS = [
  { kind: "people", label: "People", path: leaderboardsPath(false) },
  { kind: "bots", label: "Bots", path: leaderboardsPath(true) },
  { kind: "ladder", label: "Bot ladder", path: "/ladder" },
] as const;

/** Links to the other rankings, of the same game if there is one. */
export function BoardKinds(props: { current: (typeof KINDS)[number]["kind"]; game?: string }) {
  return (
    <nav class="tabs" aria-label="Kinds of player">
      {KINDS.map(({ kind, label, path }) => (
        <a
          class="tab"
          key={kind}
          href={props.game ? `${path}/${props.game}` : path}
          aria-current={kind === props.current ? "page" : undefined}
        >
          {label}
        </a>
      ))}
    </nav>
  );
}
