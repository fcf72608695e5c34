import { Fragment } from "preact";
import { useEffect, useState } from "preact/hooks";
import type { ClanSaid, ClanView } from "wyrmhall-client";
import { me } from "../../session/client";
import { Dialog } from "../../ui/Dialog";
import { Icon } from "../../ui/Icon";
import { Pending } from "../../ui/Pending";
import { RequestButton } from "../../ui/RequestButton";
import { ScrollingLog } from "../../ui/ScrollingLog";
import { UserBadge } from "../../ui/UserBadge";
import { OneRoomComposer } from "../chat";
import { ReportDialog } from "../moderation";
import { mute, PlayerName } from "../people";
import { leads } from "./ranks";
import { clans } from "./requests";
import type { Talk } from "./useClanChat";

/** After a silence this long, the time is shown. */
const PAUSE_MS = 10 * 60_000;
const WHEN = { month: "short", day: "numeric", hour: "numeric", minute: "2-digit" } as const;

interface Props {
  view: ClanView;
  talk: Talk;
}

export function ClanChatPanel({ view, talk }: Props) {
  const { chat, lines } = talk;
  const [chosen, setChosen] = useState<ClanSaid>();
  useEffect(() => {
    if (talk.unread) talk.markRead();
  });
  const members = new Map(view.clan.members.map((member) => [member.user.id, member]));
  return (
    <section class="panel chat clan-chat" aria-label="Chat">
      <ScrollingLog label="The clan’s chat">
        {!chat.loaded && <Pending />}
        {chat.loaded && !lines.length && <p class="empty">Nobody has said anything yet.</p>}
        {chat.hasEarlier && (
          <RequestButton class="small" action={() => chat.loadEarlier()}>
            Show earlier messages
          </RequestButton>
        )}
        {lines.map((line, n) => {
          const { user, role } = members.get(line.user.id) ?? { ...line, role: "member" };
          return (
            <Fragment key={line.id}>
              {line.time - (lines[n - 1]?.time ?? 0) > PAUSE_MS && (
                <p class="said-at">{new Date(line.time).toLocaleString(undefined, WHEN)}</p>
              )}
              <p class="said">
                <span class="grow">
                  <PlayerName user={user} />{" "}
                  {role === "member" ? (
                    <UserBadge user={user} />
                  ) : (
                    <span class="badge gold">{role}</span>
                  )}{" "}
                  <bdi>{line.text}</bdi>
                </span>
                <button
                  type="button"
                  class="button quiet"
                  aria-label={`More for the message: ${line.text}`}
                  onClick={() => setChosen({ ...line, user })}
                >
                  <Icon name="more" />
                </button>
              </p>
            </Fragment>
          );
        })}
      </ScrollingLog>
      <OneRoomComposer id={`clan:${chat.clan}`} say={(text, key) => chat.say(text, key)} />
      {chosen && (
        <LineMenu view={view} talk={talk} line={chosen} onClose={() => setChosen(undefined)} />
      )}
    </section>
  );
}

function LineMenu({ view, talk, line, onClose }: Props & { line: ClanSaid; onClose(): void }) {
  const [reporting, setReporting] = useState(false);
  const { user, id, clan } = line;
  const own = user.id === me.value?.id;
  if (reporting) {
    return (
      <ReportDialog
        subject={user.name}
        reasons={["abuse", "spam", "name", "other"]}
        attached="This message and the chat around it are attached for you."
        report={(reason, text) => clans().report(clan, { line: id, reason, text })}
        onClose={onClose}
      />
    );
  }
  return (
    <Dialog title={own ? "Your message" : `From \u2068${user.name}\u2069`} onClose={onClose}>
      <div class="stack">
        <p class="note clan-description" dir="auto">
          {line.text}
        </p>
        {(own || leads(view)) && (
          <RequestButton
            inDialog
            class="danger"
            action={() => talk.chat.deleteLine(id).then(onClose)}
          >
            Delete it for everyone
          </RequestButton>
        )}
        {!own && (
          <>
            <RequestButton inDialog action={() => mute(user.id, true).then(onClose)}>
              <Icon name="mute" /> Mute them
            </RequestButton>
            <button type="button" class="button" onClick={() => setReporting(true)}>
              <Icon name="flag" /> Report it
            </button>
          </>
        )}
      </div>
    </Dialog>
  );
}
