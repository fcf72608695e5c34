import type { Table } from "wyrmhall-client";
import { go } from "../../router/location";
import { attempt } from "../../ui/toasts";
import { useRematchOffer } from "./useRematchOffer";

export function RematchNote({ table }: { table: Table }) {
  const offer = useRematchOffer(table);
  if (!offer) return null;
  return (
    <p class="note" role="status">
      <bdi>{offer.user.name}</bdi> wants a rematch.
    </p>
  );
}

export function RematchButton({ table }: { table: Table }) {
  const offer = useRematchOffer(table);
  const rematch = async () => go(`/t/${(await table.rematch()).id}`);
  return (
    <button type="button" class="button primary" onClick={() => attempt(rematch())}>
      {offer ? "Accept rematch" : "Rematch"}
    </button>
  );
}
