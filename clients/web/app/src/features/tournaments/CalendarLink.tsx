import { useState } from "preact/hooks";
import type { TournamentFilter } from "wyrmhall-client";
import { hallAddress, server } from "../../session/client";
import { tournamentApi } from "../../session/useTournament";
import { Copyable } from "../../ui/Copyable";
import { Dialog } from "../../ui/Dialog";
import { Icon } from "../../ui/Icon";
import { Download } from "./Download";

function Subscribing({ filter, onClose }: { filter: TournamentFilter; onClose(): void }) {
  const file = tournamentApi.calendar(filter);
  const address = file.address.replace(location.origin, hallAddress().replace(/\/$/, ""));
  return (
    <Dialog title="Add to your calendar" onClose={onClose}>
      <div class="stack">
        <p>
          A calendar app that subscribes to this address shows new tournaments as they are made.
        </p>
        <Copyable label="The iCalendar address" text={address} />
        {server.value?.closed_api && (
          <p class="help">
            This hall is by invitation, and lets no calendar app in. Download the calendar instead.
          </p>
        )}
        <div class="row even">
          <a class="button primary" href={address.replace(/^https?/, "webcal")}>
            Subscribe
          </a>
          <Download file={file} name="tournaments.ics" inDialog>
            Download it once
          </Download>
        </div>
      </div>
    </Dialog>
  );
}

export function CalendarLink({ filter }: { filter: TournamentFilter }) {
  const [open, setOpen] = useState(false);
  return (
    <>
      <button type="button" class="button" onClick={() => setOpen(true)}>
        <Icon name="calendar" /> Add to your calendar
      </button>
      {open && <Subscribing filter={filter} onClose={() => setOpen(false)} />}
    </>
  );
}
