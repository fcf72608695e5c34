import type { EggOffer } from "wyrmhall-client";

/** What may come out of an egg. It is made of spans, so that a button may hold it. */
export function Odds({ offer }: { offer: EggOffer }) {
  return (
    <span class="odds">
      {offer.odds.map(({ species, name, rare, percent }) => (
        <span key={species} class={rare ? "rare" : undefined}>
          <span>
            {name}
            {rare && " (rare)"}
          </span>{" "}
          <span>{percent}%</span>{" "}
        </span>
      ))}
    </span>
  );
}
