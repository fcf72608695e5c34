import { useEffect, useState } from "preact/hooks";
import { Clans, type Eyrie, type Hoard, type OwnClan } from "wyrmhall-client";
import { client } from "../../../session/client";
import { Emblem } from "../../../ui/Emblem";
import { Pending } from "../../../ui/Pending";
import { useRefreshed } from "../../../ui/useRefreshed";
import { plural } from "../../../ui/words";
import { ClanBattles } from "../../tournaments";
import { EyrieFrame } from "../EyrieFrame";
import { ownEyrie } from "../state";
import { HoardLog } from "./HoardLog";
import { NoClan } from "./NoClan";
import { Stores } from "./Stores";
import "./hoard.css";

export default function HoardPage() {
  return (
    <EyrieFrame tab="hoard" title="The hoard">
      {(eyrie) => <ClanHoard eyrie={eyrie} />}
    </EyrieFrame>
  );
}

async function read(): Promise<{ own: OwnClan; hoard?: Hoard }> {
  const own = await new Clans(client).mine();
  return { own, hoard: own.clan && (await ownEyrie().hoard()) };
}

/** Changes that come within this time, as when a whole clan is giving, share one reading. */
const GATHER_MS = 200;

function useHoard(version: number) {
  const [changes, setChanges] = useState(0);
  const count = () => setChanges((before) => before + 1);
  useEffect(() => {
    let timer: ReturnType<typeof setTimeout> | undefined;
    const gather = () => {
      timer ??= setTimeout(() => {
        timer = undefined;
        count();
      }, GATHER_MS);
    };
    const stops = [ownEyrie().on("hoard", gather), new Clans(client).onChange(gather)];
    return () => {
      for (const stop of stops) stop();
      clearTimeout(timer);
    };
  }, []);
  const loaded = useRefreshed("hoard", `${version} ${changes}`, read);
  // No push tells of a new day's allowance, or of a new member's.
  const hoard = loaded.value?.hoard;
  const resetAt = hoard && Math.min(hoard.takes_reset_at, hoard.new_until ?? Infinity);
  useEffect(() => {
    if (!resetAt) return;
    const timer = setTimeout(count, resetAt - client.now() + 1000);
    return () => clearTimeout(timer);
  }, [resetAt]);
  return loaded;
}

function ClanHoard({ eyrie }: { eyrie: Eyrie }) {
  const { value, error } = useHoard(eyrie.version);
  if (!value) return <Pending error={error} />;
  const { own, hoard } = value;
  if (!hoard) return <NoClan requested={own.requested} />;
  const { clan, growth_percent: growth, sites_shared: sites } = hoard;
  return (
    <>
      <header class="hoard-head">
        <Emblem clan={clan} size={64} />
        <div class="grow">
          <h2>
            <a href={`/clans/${clan.id}`}>
              <bdi>{clan.name}</bdi>
            </a>
          </h2>
          <p class="muted">
            In your clan, dragons grow {growth}% faster, and{" "}
            {sites
              ? `${plural(sites, "place")} that its members have found`
              : "each place that a member finds"}{" "}
            {sites > 1 ? "are" : "is"} open on <a href="/eyrie/map">your map</a>.
          </p>
        </div>
      </header>
      <div class="columns hoard-columns">
        <Stores hoard={hoard} own={eyrie.goods} />
        <div class="stack">
          <ClanBattles key={clan.id} clan={clan} leads={own.role !== "member"} />
          <HoardLog log={hoard.log} />
        </div>
      </div>
    </>
  );
}
