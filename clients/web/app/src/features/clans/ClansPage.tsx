import { useState } from "preact/hooks";
import type { ClanList, OwnClan } from "wyrmhall-client";
import { go } from "../../router/location";
import { Dialog } from "../../ui/Dialog";
import { Input } from "../../ui/forms";
import { Icon } from "../../ui/Icon";
import { Pending } from "../../ui/Pending";
import { RequestButton } from "../../ui/RequestButton";
import { useLoaded } from "../../ui/useLoaded";
import { useSettled } from "../../ui/useSettled";
import { useTitle } from "../../ui/useTitle";
import { ClanCard } from "./ClanCard";
import { ClanForm } from "./ClanForm";
import { clanApi, clans, useFollowed } from "./requests";
import "./clans.css";

export default function ClansPage() {
  useTitle("Clans");
  const { value: own } = useFollowed("own", () => clans().mine());
  const [founding, setFounding] = useState(false);
  const [text, setText] = useState("");
  const search = useSettled(text.trim());
  return (
    <div class="page medium">
      <div class="row spread">
        <h1>Clans</h1>
        {own && !own.clan && (
          <button type="button" class="button primary" onClick={() => setFounding(true)}>
            <Icon name="plus" /> Found a clan
          </button>
        )}
      </div>
      {own && <Own {...own} />}
      <section class="stack" aria-label="All clans">
        <Input label="Find a clan by name" value={text} onInput={setText} autocomplete="off" />
        <Found key={search} search={search} />
      </section>
      {founding && (
        <Dialog title="Found a clan" wide onClose={() => setFounding(false)}>
          <ClanForm
            submit="Found the clan"
            save={async (fields) => go(`/clans/${await clans().create(fields)}`)}
          />
        </Dialog>
      )}
    </div>
  );
}

function Own({ clan, role, requested }: OwnClan) {
  const shown = clan ?? requested;
  if (!shown) {
    return (
      <p class="muted">
        A clan is a club, with its own chat, events and season’s table. You can be in one at a time.
      </p>
    );
  }
  return (
    <section class="stack" aria-label="Your clan">
      <h2>{clan ? "Your clan" : "You have asked to join"}</h2>
      <ClanCard clan={shown} badge={role === "member" ? undefined : role} />
    </section>
  );
}

function Found({ search }: { search: string }) {
  const { value, error } = useLoaded(search, () => clanApi.list({ search: search || undefined }));
  const [later, setLater] = useState<ClanList[]>([]);
  if (!value) return <Pending error={error} />;
  const pages = [value, ...later];
  // A clan that has shrunk meanwhile may be on two pages.
  const found = new Map(pages.flatMap((page) => page.clans).map((clan) => [clan.id, clan]));
  const after = pages.at(-1)?.next;
  if (!found.size) {
    return (
      <p class="panel empty" role="status">
        {search ? "No clan has a name like that." : "There are no clans yet. Found the first!"}
      </p>
    );
  }
  return (
    <>
      <div class="clan-cards">
        {[...found.values()].map((clan) => (
          <ClanCard key={clan.id} clan={clan} />
        ))}
      </div>
      {after && (
        <RequestButton action={async () => setLater([...later, await clanApi.list({ after })])}>
          Show more
        </RequestButton>
      )}
    </>
  );
}
