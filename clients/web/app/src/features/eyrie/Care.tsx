import type { Eyrie } from "wyrmhall-client";
import { useTimeLeft } from "../../session/useTimeLeft";
import { HOUR_MS, timeLeftWords } from "../../ui/words";

/** "3 h 59 min", or in its last hour "12 minutes". */
function waitWords(ms: number): string {
  if (ms < HOUR_MS) return timeLeftWords(ms);
  return `${Math.floor(ms / HOUR_MS)} h ${Math.floor((ms % HOUR_MS) / 60_000)} min`;
}

export function NextCare({ at }: { at: number }) {
  return <>{waitWords(useTimeLeft(at))}</>;
}

export function CareMark() {
  return (
    <svg class="care-mark" viewBox="0 0 24 24" aria-hidden="true">
      <path d="M12 21C5 16 2.5 12.5 2.5 8.5A4.8 4.8 0 0 1 12 7a4.8 4.8 0 0 1 9.5 1.5c0 4-2.5 7.5-9.5 12.5z" />
    </svg>
  );
}

/** The care that a master has to spend, and when more comes. */
export function Care({ eyrie: { care, max_care, next_care_at } }: { eyrie: Eyrie }) {
  return (
    <p class="care">
      <CareMark />
      <strong key={care}>{care} care</strong>
      <span class="muted">
        {next_care_at === undefined ? (
          care < max_care ? (
            "to spend on a dragon"
          ) : (
            "as much as you can hold"
          )
        ) : (
          <>
            one more in <NextCare at={next_care_at} />
          </>
        )}
      </span>
    </p>
  );
}
