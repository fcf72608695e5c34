import type { OwnPart, Tournament } from "wyrmhall-client";
import { hallAddress } from "../../session/client";
import { Copyable } from "../../ui/Copyable";
import { Form } from "../../ui/forms";
import { Icon } from "../../ui/Icon";
import { QrCode } from "../../ui/QrCode";
import { RequestButton } from "../../ui/RequestButton";
import { Section } from "../../ui/Section";
import { plural } from "../../ui/words";
import { DialogButton } from "./DialogButton";
import { AnnounceForm, CancelForm, EditForm } from "./OrganiserForms";
import { organising } from "./requests";
import { isOver, pageOf } from "./stages";
import "./organising.css";

export function OrganiserTools({ tournament, part }: { tournament: Tournament; part: OwnPart }) {
  if (!part.organiser) return null;
  const { id, status, open, next } = tournament;
  const query = part.code ? `?${new URLSearchParams({ code: part.code })}` : "";
  const link = `${hallAddress()}${pageOf(id)}${query}`;
  return (
    <Section title="Organise">
      {open && <Copyable label="Link for players" text={link} />}
      {open && part.code && (
        <p class="help">
          The link holds the entry code, which is <b>{part.code}</b>
        </p>
      )}
      <div class="organiser-buttons">
        {status === "waiting" && (
          <DialogButton label="Start now" title="Start the tournament?" class="primary">
            {(close) => <StartForm tournament={tournament} close={close} />}
          </DialogButton>
        )}
        {status === "running" && (
          <RequestButton action={() => organising().pause(id)}>
            <Icon name="pause" /> Pause
          </RequestButton>
        )}
        {status === "paused" && (
          <RequestButton class="primary" action={() => organising().resume(id)}>
            <Icon name="play" /> Resume
          </RequestButton>
        )}
        <DialogButton label="Announce" title="Tell the players">
          {(close) => <AnnounceForm tournament={tournament} close={close} />}
        </DialogButton>
        <DialogButton label="Edit" title="Edit the tournament">
          {(close) => <EditForm tournament={tournament} close={close} />}
        </DialogButton>
        {open && (
          <DialogButton label="QR code" title="Scan to enter">
            {() => <QrCode text={link} />}
          </DialogButton>
        )}
        {!isOver(tournament) && (
          <DialogButton label="Cancel" title="Cancel the tournament?" class="danger">
            {(close) => <CancelForm tournament={tournament} close={close} />}
          </DialogButton>
        )}
      </div>
      {status === "running" && (
        <p class="help">A pause holds back new games. Those that have begun go on.</p>
      )}
      {next && (
        <p class="help">
          To change or stop the weekly repeat, open <a href={pageOf(next)}>next week’s</a>.
        </p>
      )}
    </Section>
  );
}

function StartForm({ tournament, close }: { tournament: Tournament; close(): void }) {
  const { id, players, format } = tournament;
  const late = format === "swiss" || format === "arena";
  return (
    <Form submit="Start" action={() => organising().start(id).then(close)}>
      <p>
        {plural(players, "player has", "players have")} entered.{" "}
        {late ? "Others can still enter until halfway." : "Nobody else can enter after the start."}
        {format === "clan_match" && " The line-ups are then locked."}
      </p>
    </Form>
  );
}
