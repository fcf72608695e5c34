import type { ClanView } from "wyrmhall-client";
import { path } from "../../router/location";
import { Emblem } from "../../ui/Emblem";
import { ErrorPage } from "../../ui/ErrorPage";
import { Pending } from "../../ui/Pending";
import { useTitle } from "../../ui/useTitle";
import { sizeAndDoor } from "./ClanCard";
import { ClanChatPanel } from "./ClanChatPanel";
import { Home } from "./Home";
import { Joining } from "./Joining";
import { Manage } from "./Manage";
import { Members } from "./Members";
import { isMember, leads } from "./ranks";
import { clans, useFollowed } from "./requests";
import { useClanChat } from "./useClanChat";
import "./clans.css";

export default function ClanPage({ id }: { id: string }) {
  const { value, error, reload } = useFollowed(id, () => clans().get(id));
  if (error) return <ErrorPage title="No clan to show" text={error} />;
  if (value) return <Clan key={id} view={value} reload={reload} />;
  return (
    <div class="page medium">
      <Pending />
    </div>
  );
}

function Clan({ view, reload }: { view: ClanView; reload(): void }) {
  const { clan } = view;
  useTitle(clan.name);
  const talk = useClanChat(view);
  const tabs = [
    { name: "", label: "Home" },
    ...(isMember(view) ? [{ name: "chat", label: "Chat", count: talk?.unread }] : []),
    { name: "members", label: "Members" },
    ...(leads(view) ? [{ name: "manage", label: "Manage", count: view.requests?.length }] : []),
  ];
  const tab = tabs.find(({ name }) => name === path.value.split("/")[3])?.name ?? "";
  return (
    <div class="page medium clan-page">
      <header class="clan-head">
        <Emblem clan={clan} size={96} />
        <div class="grow">
          <h1>
            <bdi>{clan.name}</bdi>
          </h1>
          <p class="muted">{sizeAndDoor(clan)}</p>
        </div>
      </header>
      {!isMember(view) && <Joining view={view} />}
      <nav class="tabs even" aria-label="Clan">
        {tabs.map(({ name, label, count }) => (
          <a
            class="tab"
            key={name}
            href={`/clans/${clan.id}${name && `/${name}`}`}
            aria-current={name === tab ? "page" : undefined}
          >
            {label}{" "}
            {!!count && (
              <span class="badge gold">
                {count}
                <span class="sr-only"> new</span>
              </span>
            )}
          </a>
        ))}
      </nav>
      {tab === "" && <Home view={view} reload={reload} />}
      {tab === "chat" && talk && <ClanChatPanel view={view} talk={talk} />}
      {tab === "members" && <Members view={view} reload={reload} />}
      {tab === "manage" && <Manage view={view} />}
    </div>
  );
}
