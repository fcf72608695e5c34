import { useState } from "preact/hooks";
import { ClanApi, type ClanBadge } from "wyrmhall-client";
import { api } from "../../session/client";
import { Emblem } from "../../ui/Emblem";
import { Input } from "../../ui/forms";
import { Icon } from "../../ui/Icon";
import { useLoaded } from "../../ui/useLoaded";
import { useSettled } from "../../ui/useSettled";
import type { DraftProps } from "./draft";
import { MOST } from "./limits";

const MOST_RIVALS = MOST.clans - 1;
const MOST_FOUND = 5;

/** The clans that a battle is against. Until a name is typed, it offers the largest. */
export function RivalPicker({ own, draft: { rivals }, change }: DraftProps & { own?: ClanBadge }) {
  const [text, setText] = useState("");
  const search = useSettled(text.trim());
  const { value, error } = useLoaded(search, () =>
    new ClanApi(api).list({ search: search || undefined }),
  );
  const isNew = ({ id }: ClanBadge) => ![own, ...rivals].some((each) => each?.id === id);
  const offered = search || !rivals.length ? value?.clans.filter(isNew) : undefined;
  return (
    <fieldset class="field">
      <legend>Against</legend>
      <ul>
        {rivals.map((clan) => (
          <li class="pick-row" key={clan.id}>
            <ClanName clan={clan} />
            <button
              type="button"
              class="button quiet square"
              aria-label={`Remove ${clan.name}`}
              onClick={() => change({ rivals: rivals.filter((each) => each !== clan) })}
            >
              <Icon name="close" />
            </button>
          </li>
        ))}
      </ul>
      {rivals.length < MOST_RIVALS && (
        // biome-ignore lint/a11y/noStaticElementInteractions: Enter must not send the form
        <div onKeyDown={keepEnter}>
          <Input label="Find a clan by name" value={text} onInput={setText} autocomplete="off" />
          <p class="help" role="status">
            {error ?? (offered?.length === 0 && "No other clan was found.")}
          </p>
          <ul>
            {offered?.slice(0, MOST_FOUND).map((clan) => (
              <li class="pick-row" key={clan.id}>
                <ClanName clan={clan} />
                <button
                  type="button"
                  class="button small"
                  aria-label={`Add ${clan.name}`}
                  onClick={() => {
                    change({ rivals: [...rivals, clan] });
                    setText("");
                  }}
                >
                  Add
                </button>
              </li>
            ))}
          </ul>
        </div>
      )}
    </fieldset>
  );
}

function keepEnter(event: KeyboardEvent) {
  if (event.key === "Enter" && event.target instanceof HTMLInputElement) event.preventDefault();
}

function ClanName({ clan }: { clan: ClanBadge }) {
  return (
    <>
      <Emblem clan={clan} size={28} />
      <bdi class="grow">{clan.name}</bdi>
    </>
  );
}
