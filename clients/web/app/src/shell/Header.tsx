import { Bell, InboxToast } from "../features/inbox";
import { isModerator } from "../features/moderation";
import { path } from "../router/location";
import type { Nav } from "../router/route";
import { ROUTES } from "../routes";
import { me, server } from "../session/client";
import { hallLogo, hallName } from "../ui/hall";
import { Icon } from "../ui/Icon";

function NavLink({ href, icon, label, needs }: Nav & { href: string }) {
  if (needs && !server.value?.features.includes(needs)) return null;
  return (
    <a href={href} title={label} aria-current={path.value.startsWith(href) ? "page" : undefined}>
      <Icon name={icon} />
      <span>{label}</span>
    </a>
  );
}

export function Header() {
  const skip = () => document.querySelector<HTMLElement>("#table, main:not(:has(#table))")?.focus();
  return (
    <>
      <header class="site-header">
        <button type="button" class="button skip" onClick={skip}>
          Skip to the content
        </button>
        <a class="brand" href="/">
          <img src={hallLogo} alt="" width={32} height={32} />
          <span dir="auto">{hallName}</span>
        </a>
        {me.value && (
          <nav aria-label="Hall">
            {ROUTES.map(
              ({ pattern, nav }) => nav && <NavLink key={pattern} href={pattern} {...nav} />,
            )}
            {isModerator.value && <NavLink href="/moderation" icon="shield" label="Moderation" />}
            <Bell />
            <a class="account" href="/account" aria-current={path.value === "/account" && "page"}>
              <Icon name="user" label="Account:" />
              <bdi>{me.value.name}</bdi>
              {!me.value.registered && <span class="sign-in">Sign in</span>}
            </a>
          </nav>
        )}
      </header>
      <InboxToast />
    </>
  );
}
