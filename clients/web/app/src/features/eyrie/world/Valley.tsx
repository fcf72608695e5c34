import { useState } from "preact/hooks";
import type { Eyrie, EyrieMap, MapSite } from "wyrmhall-client";
import { EggArt } from "../../../dragons";
import { Icon } from "../../../ui/Icon";
import { Section } from "../../../ui/Section";
import { plural } from "../../../ui/words";
import { readAgain } from "./bookmark";
import { Chart } from "./Chart";
import { SettingOut } from "./SettingOut";
import "./valley.css";

const RUMOURS_SHOWN = 5;

interface Props {
  eyrie: Eyrie;
  map: EyrieMap;
  /** The sites from which the fog has just lifted. */
  unveiled: string[];
}

/** The map between expeditions, with what there is to go out for. */
export function Valley({ eyrie, map, unveiled }: Props) {
  const { sites, last_expedition: last, rare_egg_within: trips } = map;
  const [chosen, choose] = useState<string>();
  const site = sites.find(({ id, status }) => id === chosen && status !== "hidden");
  const byId = (id?: string | null) => eyrie.dragons.find((each) => each.id === id);
  const asked = new URLSearchParams(location.search).get("dragon");
  const usual = byId(asked) ?? byId(last?.dragon) ?? byId(eyrie.favourite) ?? eyrie.dragons[0];
  const visited = sites.filter(({ status }) => status === "visited").length;
  return (
    <div class="valley">
      <Chart {...{ sites, unveiled, choose }} dragon={usual} last={last?.site} />
      <div class="stack">
        <Section title="Lukedale">
          <p>
            {visited
              ? `You have been to ${visited} of its ${sites.length} places.`
              : "Choose a place to set out for. Each one that you visit lifts the fog from the next."}
          </p>
          {visited > 0 && (
            <progress
              class="valley-progress"
              aria-hidden="true"
              value={visited}
              max={sites.length}
            />
          )}
          <p class="valley-egg">
            <EggArt egg="rare" />
            {trips > 1
              ? `A rare egg will turn up within ${plural(trips, "trip")}.`
              : "A rare egg will turn up on your next trip."}
          </p>
          {sites.some(({ shared, status }) => shared && status === "open") && (
            <p class="valley-key">
              <Icon name="banner" /> A blue pin marks a place that your clan has found for you.
            </p>
          )}
          {last && (
            <button type="button" class="button" onClick={() => readAgain(last.id)}>
              Read your last trip again
            </button>
          )}
        </Section>
        <Rumours sites={sites} choose={choose} />
      </div>
      {site && <SettingOut {...{ eyrie, site, usual }} onClose={() => choose(undefined)} />}
    </div>
  );
}

function Rumours({ sites, choose }: { sites: MapSite[]; choose(site: string): void }) {
  const talked = sites.filter(({ rumour }) => rumour).sort((a, b) => b.visits - a.visits);
  if (!talked.length) return null;
  return (
    <Section title="Rumours">
      <ul class="rumours">
        {talked.slice(0, RUMOURS_SHOWN).map(({ id, name, rumour }) => (
          <li key={id}>
            <button type="button" onClick={() => choose(id)}>
              <b>{name}</b> <i>{rumour}</i>
            </button>
          </li>
        ))}
      </ul>
    </Section>
  );
}
