import { useState } from "preact/hooks";
import type { Goods, Hoard } from "wyrmhall-client";
import { GoodsArt } from "../../../dragons";
import { useTimeLeft } from "../../../session/useTimeLeft";
import { Dialog } from "../../../ui/Dialog";
import { Form } from "../../../ui/forms";
import { Icon } from "../../../ui/Icon";
import { Section } from "../../../ui/Section";
import { plural, timeLeftWords } from "../../../ui/words";
import { NextCare as TimeUntil } from "../Care";
import { ownEyrie } from "../state";

const MOST_AT_ONCE = 999;

type Verb = "Give" | "Take";

/** The clan's goods and the master's own. Choosing one asks how many to take or give. */
export function Stores({ hoard, own }: { hoard: Hoard; own: Goods[] }) {
  const { goods, can_take: canTake, new_until: newUntil } = hoard;
  const [moving, move] = useState<{ verb: Verb; goods: Goods }>();
  const source = moving?.verb === "Take" ? goods : own;
  const held = source.find(({ id }) => id === moving?.goods.id)?.count ?? 0;
  return (
    <div class="stack">
      <Section title="The hoard">
        <Shelf goods={goods} verb="Take" move={move} limits={canTake} />
        {!goods.length && <p class="muted">It is empty. Be the first to give something.</p>}
        <p class="help" role="status">
          {newUntil ? (
            <Welcome fed={!hoard.takes_left} until={newUntil} />
          ) : (
            <YourShare hoard={hoard} />
          )}
        </p>
      </Section>
      <Section title="Yours to give">
        <Shelf goods={own} verb="Give" move={move} />
        {!own.length && (
          <p class="muted">
            Nothing yet. <a href="/eyrie/map">Expeditions</a> find food, shards and eggs.
          </p>
        )}
      </Section>
      {moving && (
        <HowMany
          {...moving}
          most={Math.min(
            held,
            moving.verb === "Take" ? (canTake[moving.goods.id] ?? 0) : MOST_AT_ONCE,
          )}
          close={() => move(undefined)}
        />
      )}
    </div>
  );
}

function Welcome({ fed, until }: { fed: boolean; until: number }) {
  return (
    <>
      Welcome! Help yourself to {fed ? "another food tomorrow" : "a food today"}, and to anything
      that you gave. The rest opens to you in {timeLeftWords(useTimeLeft(until))}.
    </>
  );
}

function YourShare({ hoard }: { hoard: Hoard }) {
  const { takes_left: left, takes_reset_at: resetAt } = hoard;
  if (left)
    return <>You can take {plural(left, "more thing")} today, and anything that you gave.</>;
  return (
    <>
      You have had your share, and can take more in <TimeUntil at={resetAt} />.
    </>
  );
}

interface ShelfProps {
  goods: Goods[];
  verb: Verb;
  limits?: Record<string, number>;
  move(moving: { verb: Verb; goods: Goods }): void;
}

function Shelf({ goods, verb, limits, move }: ShelfProps) {
  if (!goods.length) return null;
  return (
    <ul class="hoard-shelf">
      {goods.map((each) => (
        <li key={each.id}>
          <button
            type="button"
            disabled={limits?.[each.id] === 0}
            onClick={() => move({ verb, goods: each })}
          >
            <GoodsArt id={each.id} />
            <span class="sr-only">{verb} </span>
            {each.name} <b key={each.count}>{each.count}</b>
          </button>
        </li>
      ))}
    </ul>
  );
}

function HowMany(props: { verb: Verb; goods: Goods; most: number; close(): void }) {
  const { verb, goods, most, close } = props;
  const [wanted, want] = useState(1);
  const count = Math.max(1, Math.min(wanted, most));
  const send = () =>
    verb === "Give" ? ownEyrie().give(goods.id, count) : ownEyrie().takeFromHoard(goods.id, count);
  const step = (label: string, icon: "minus" | "plus", to: number) => (
    <button
      type="button"
      class="button square"
      aria-label={label}
      aria-disabled={to < 1 || to > most}
      onClick={() => want(Math.min(to, most))}
    >
      <Icon name={icon} />
    </button>
  );
  return (
    <Dialog title={goods.name} onClose={close}>
      <Form submit={`${verb} ${count}`} action={() => send().then(close)}>
        <div class="hoard-count">
          <GoodsArt id={goods.id} />
          {step("One fewer", "minus", count - 1)}
          <output>{count}</output>
          {step("One more", "plus", count + 1)}
          <button type="button" class="button quiet" onClick={() => want(most)}>
            Most
          </button>
        </div>
        <p class="help">
          {verb === "Give"
            ? "Your clan can take it, and so can you. It stays with the clan if you leave."
            : "Your clan sees who has taken what."}
        </p>
      </Form>
    </Dialog>
  );
}
