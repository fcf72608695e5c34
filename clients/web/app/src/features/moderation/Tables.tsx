import type { Listing } from "wyrmhall-client";
import { gameName } from "../../catalog/games";
import { termsOf } from "../../catalog/terms";
import { client } from "../../session/client";
import { capital } from "../../ui/words";
import { ActionButton } from "./ActionButton";
import { Paged } from "./Paged";
import { seatsMe } from "./seatsMe";
import { UserLink } from "./UserLink";

export function OpenTable({ table }: { table: Listing }) {
  const game = gameName(table.game);
  return (
    <li class="moderation-row">
      <div class="grow">
        <b>
          <a href={`/t/${table.id}`}>{game}</a>
        </b>
        <span class="row">
          {Object.entries(table.seats).map(([seat, { user, name }]) => (
            <span key={seat}>{user ? <UserLink user={{ id: user, name }} /> : name}</span>
          ))}
        </span>
        <small class="muted">{[capital(table.status), ...termsOf(table)].join(" · ")}</small>
      </div>
      {!seatsMe(table) && <ActionButton action="end_table" target={table.id} subject={game} />}
    </li>
  );
}

export function Tables() {
  return (
    <Paged
      load={(after) => client.request("mod_tables", { after })}
      rows={({ tables }) => tables.map((table) => <OpenTable key={table.id} table={table} />)}
      empty="No table is open."
    />
  );
}
