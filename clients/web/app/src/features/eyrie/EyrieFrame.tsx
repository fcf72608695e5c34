import type { ComponentChildren } from "preact";
import { useEffect } from "preact/hooks";
import type { Eyrie } from "wyrmhall-client";
import { eyrieOpen } from "../../session/eyrie";
import { ErrorPage } from "../../ui/ErrorPage";
import { Pending } from "../../ui/Pending";
import { RequestButton } from "../../ui/RequestButton";
import { useTitle } from "../../ui/useTitle";
import { Care } from "./Care";
import { guardDeeds } from "./DeedButton";
import { ownEyrie, useEyrie } from "./state";
import "./frame.css";

const TABS = {
  nest: { label: "Nest", href: "/eyrie" },
  team: { label: "Team", href: "/eyrie/team" },
  map: { label: "Map", href: "/eyrie/map" },
  journal: { label: "Journal", href: "/eyrie/journal" },
  hoard: { label: "Hoard", href: "/eyrie/hoard" },
  ranks: { label: "Ranks", href: "/eyrie/ranks" },
};

interface Props {
  tab: keyof typeof TABS;
  /** For the browser's tab. The page's own headings start at `h2`. */
  title: string;
  children(eyrie: Eyrie): ComponentChildren;
}

function OpenFrame({ tab, title, children }: Props) {
  useTitle(title);
  useEffect(guardDeeds, []);
  const { value: eyrie, error } = useEyrie();
  return (
    <div class="page eyrie">
      <div class="eyrie-head">
        <h1>The Eyrie</h1>
        {eyrie && <Care eyrie={eyrie} />}
        <nav class="tabs" aria-label="Eyrie">
          {Object.entries(TABS).map(([id, { label, href }]) => (
            <a class="tab" key={id} href={href} aria-current={id === tab ? "page" : undefined}>
              {label}
            </a>
          ))}
        </nav>
      </div>
      {(error || !eyrie) && <Pending error={error} />}
      {error && <RequestButton action={() => ownEyrie().refresh()}>Try again</RequestButton>}
      {eyrie && children(eyrie)}
    </div>
  );
}

/** What surrounds every page of the Eyrie. It draws `children` once the user's Eyrie has come. */
export function EyrieFrame(props: Props) {
  if (eyrieOpen.value) return <OpenFrame {...props} />;
  return <ErrorPage title="The Eyrie is closed" text="This hall has switched its Eyrie off." />;
}
