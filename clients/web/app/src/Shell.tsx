/** What surrounds every page: the header, and notices about the link, the queue and the hall. */

import logo from "./logo.svg";
import { go, path } from "./router";
import { barred, client, gameName, me, notice, status, ticket } from "./session";
import { Icon, type IconName } from "./ui/Icon";
import { attempt, Dismiss } from "./ui/toasts";

function NavLink({ href, icon, label }: { href: string; icon: IconName; label: string }) {
  return (
    <a href={href} aria-current={path.value.startsWith(href) ? "page" : undefined}>
      <Icon name={icon} />
      <span>{label}</span>
    </a>
  );
}

export function Header() {
  const skip = () => document.querySelector<HTMLElement>("#table, main:not(:has(#table))")?.focus();
  return (
    <header class="site-header">
      <button type="button" class="button skip" onClick={skip}>
        Skip to the content
      </button>
      <a class="brand" href="/">
        <img src={logo} alt="" width={32} height={32} />
        Wyrmhall
      </a>
      {me.value && (
        <nav aria-label="Hall">
          <NavLink href="/tv" icon="tv" label="TV" />
          <NavLink href="/leaderboards" icon="crown" label="Leaderboards" />
          <a class="account" href="/account" aria-current={path.value === "/account" && "page"}>
            <Icon name="user" label="Account:" />
            <bdi>{me.value.name}</bdi>
            {!me.value.registered && <span class="sign-in">Sign in</span>}
          </a>
        </nav>
      )}
    </header>
  );
}

async function unqueue() {
  const table = await client.unqueue();
  if (table) go(`/t/${table.id}`);
}

export function Banners() {
  return (
    <div class="banners">
      {status.value === "reconnecting" && !barred.value && (
        <div class="banner bad" role="alert">
          <Icon name="offline" />
          <span class="grow">The connection is lost. Reconnecting; your seat is kept.</span>
          <button type="button" class="button small" onClick={() => client.wake()}>
            Try now
          </button>
        </div>
      )}
      {notice.value && (
        <div class="banner gold" role="alert">
          <Icon name="info" label="Notice:" />
          <span class="grow">{notice.value}</span>
          <Dismiss onClick={() => (notice.value = null)} />
        </div>
      )}
      {ticket.value && (
        <div class="banner" role="status">
          <span class="beacon" />
          <span class="grow">
            Looking for a game of <b>{gameName(ticket.value.game)}</b> for {ticket.value.seats}…
          </span>
          <button type="button" class="button small" onClick={() => attempt(unqueue())}>
            Stop looking
          </button>
        </div>
      )}
    </div>
  );
}
