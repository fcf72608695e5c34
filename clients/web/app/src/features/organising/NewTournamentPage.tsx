import { client } from "../../session/client";
import { Pending } from "../../ui/Pending";
import { useLoaded } from "../../ui/useLoaded";
import { useTitle } from "../../ui/useTitle";
import { TournamentForm } from "./TournamentForm";

export default function NewTournamentPage() {
  const query = new URLSearchParams(location.search);
  const clan = query.get("clan");
  const battle = !!clan && query.has("battle");
  const title = battle ? "New clan battle" : "New tournament";
  useTitle(title);
  return (
    <div class="page new-tournament">
      <h1>{title}</h1>
      {clan ? <ForClan id={clan} battle={battle} /> : <TournamentForm battle={false} />}
    </div>
  );
}

function ForClan({ id, battle }: { id: string; battle: boolean }) {
  const { value: own, error } = useLoaded(id, () => client.request("my_clan", {}));
  if (!own) return <Pending error={error} />;
  if (own.clan?.id !== id || own.role === "member") {
    return <p class="note bad">Only a clan’s owner and officers can make its tournaments.</p>;
  }
  return (
    <>
      <p class="muted">
        For <bdi>{own.clan.name}</bdi>. Its owner and officers can all run it.
      </p>
      <TournamentForm clan={own.clan} battle={battle} />
    </>
  );
}
