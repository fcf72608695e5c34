import { useEffect, useState } from "preact/hooks";
import type { CasterDesk, Desk } from "wyrmhall-client";
import { Pending } from "../../ui/Pending";
import { attempt } from "../../ui/toasts";
import { useLoaded } from "../../ui/useLoaded";
import { useTitle } from "../../ui/useTitle";
import { AddressButton } from "./AddressButton";
import { Boards } from "./Boards";
import { Sources } from "./Sources";
import { Stage } from "./Stage";
import { Switches } from "./Switches";
import { Transport } from "./Transport";
import { useBroadcast } from "./useBroadcast";
import { useDesk } from "./useDesk";
import "./desk.css";

export default function DeskPage() {
  const { desk, controls } = useDesk();
  const { value, error } = useLoaded("desk", () => controls.get());
  useTitle("Caster’s desk");
  return desk && value ? <Console {...{ desk, controls }} /> : <Pending error={error} />;
}

function Console({ desk, controls }: { desk: Desk; controls: CasterDesk }) {
  // The picture comes by the overlay's own stream, so the caster sees just what viewers see.
  const broadcast = useBroadcast(desk.key);
  useEffect(() => broadcast.revoked && attempt(controls.get()), [broadcast.revoked]);

  const [browsed, browse] = useState(desk.tournament);
  useEffect(() => browse(desk.tournament), [desk.tournament]);
  /** A game that is on air stays there while the caster looks through another event. */
  async function openTournament(tournament: string) {
    if (!desk.table) await controls.show({ tournament });
    browse(tournament);
  }
  useEffect(() => {
    const query = new URLSearchParams(location.search);
    const [table, tournament] = [query.get("table"), query.get("tournament")];
    // Otherwise a reload would switch the broadcast back.
    history.replaceState(null, "", location.pathname);
    if (table) attempt(controls.show({ table }));
    else if (tournament) attempt(openTournament(tournament));
  }, []);

  return (
    <div class="page desk">
      <div class="row spread desk-head">
        <h1>Caster’s desk</h1>
        <AddressButton {...{ desk, controls }} />
      </div>
      <div class="stack desk-main">
        <section class="desk-monitor" aria-label="On the overlay">
          <Stage broadcast={broadcast} />
        </section>
        <Transport key={desk.table} {...{ desk, controls, broadcast }} />
        <Switches {...{ desk, controls, broadcast }} />
      </div>
      <div class="stack desk-side">
        {browsed && <Boards key={browsed} id={browsed} {...{ desk, controls }} />}
        <Sources {...{ desk, controls, browsed, openTournament }} />
      </div>
    </div>
  );
}
