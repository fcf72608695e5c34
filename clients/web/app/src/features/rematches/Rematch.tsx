import type { Item, Offer, Table } from "wyrmhall-client";
import { castersOf } from "../../catalog/terms";
import { go } from "../../router/location";
import { RequestButton } from "../../ui/RequestButton";
import { accept, decline, offers } from "./offers";

const offerAfter = (table: Table) => offers.value.find((offer) => offer.table === table.id);

export function RematchNote({ table }: { table: Table }) {
  const offer = offerAfter(table);
  const last = table.state.public;
  return (
    <>
      {offer && (
        <p class="note" role="status">
          <bdi>{offer.user.name}</bdi> wants a rematch.
        </p>
      )}
      {last.casters && <p class="help">In a rematch too, {castersOf(last)} will see every hand.</p>}
    </>
  );
}

export function RematchButton({ table }: { table: Table }) {
  const offer = offerAfter(table);
  const ask = async () => go(`/t/${(await table.rematch()).id}`);
  return (
    <>
      <RequestButton class="primary" action={offer ? () => accept(offer) : ask}>
        {offer ? "Accept rematch" : "Rematch"}
      </RequestButton>
      {offer && <RequestButton action={() => decline(offer)}>Decline</RequestButton>}
    </>
  );
}

export function Answers(offer: Pick<Offer, "next">) {
  return (
    <>
      <RequestButton class="small primary" action={() => accept(offer)}>
        Accept
      </RequestButton>
      <RequestButton class="small" action={() => decline(offer)}>
        Decline
      </RequestButton>
    </>
  );
}

export function RematchActions({ item }: { item: Item }) {
  return item.table ? <Answers next={item.table} /> : null;
}
