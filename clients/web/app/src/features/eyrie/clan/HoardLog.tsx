import { useState } from "preact/hooks";
import type { HoardLine } from "wyrmhall-client";
import { GoodsArt } from "../../../dragons";
import { Section } from "../../../ui/Section";

const LINES_AT_FIRST = 8;

const when = (time: number) =>
  new Date(time).toLocaleString("en", {
    month: "short",
    day: "numeric",
    hour: "numeric",
    minute: "2-digit",
  });

export function HoardLog({ log }: { log: HoardLine[] }) {
  const [whole, setWhole] = useState(false);
  if (!log.length) return null;
  return (
    <Section title="Given and taken">
      <ol class="hoard-log">
        {(whole ? log : log.slice(0, LINES_AT_FIRST)).map(({ at, user, deed, goods }, line) => (
          <li key={line}>
            <GoodsArt id={goods.id} />
            <p>
              {user ? (
                <a href={`/u/${user.id}`}>
                  <bdi>{user.name}</bdi>
                </a>
              ) : (
                "A former member"
              )}{" "}
              {deed} {goods.name} <b>×{goods.count}</b>
            </p>
            <small class="muted">{when(at)}</small>
          </li>
        ))}
      </ol>
      {!whole && log.length > LINES_AT_FIRST && (
        <button type="button" class="button quiet" onClick={() => setWhole(true)}>
          Show earlier ones
        </button>
      )}
    </Section>
  );
}
