import type { Eyrie, JournalPage, MapSite, PastExpedition } from "wyrmhall-client";
import { Icon } from "../../../ui/Icon";
import { list } from "../../../ui/words";
import { DeedButton } from "../DeedButton";
import { Found } from "../Found";
import { type Bookmark, splitAt } from "./bookmark";
import { Paragraphs } from "./Paragraphs";
import { StoryPage } from "./StoryPage";

interface Props {
  eyrie: Eyrie;
  sites: MapSite[];
  trip: PastExpedition;
  mark: Bookmark;
  leave(): void;
}

/** The last page of an expedition, with all that it brought home. */
export function Homecoming({ eyrie, sites, trip, mark, leave }: Props) {
  const { story, found, artifact, secret, ending } = trip;
  const { text, earlier } = splitAt(mark, story);
  const opened = sites.flatMap(({ id, name }) => (name && trip.opened.includes(id) ? name : []));
  const site = sites.find(({ id }) => id === trip.site);
  return (
    <StoryPage
      site={site}
      dragon={eyrie.dragons.find(({ id }) => id === trip.dragon)}
      pose={found.length ? "happy" : "rest"}
      caption="The way home"
      text={text.length ? text : ["You turn for home. The rest will keep for another day."]}
      earlier={earlier}
    >
      <Discovery kind="An artifact" page={artifact} />
      <Discovery kind="A piece of the secret" page={secret} />
      <Discovery kind="The secret" page={ending} />
      {(found.length > 0 || artifact) && <h3>You bring home</h3>}
      <Found goods={found} artifact={eyrie.artifacts.find(({ id }) => id === artifact?.id)} />
      {site?.rumour && (
        <p class="note gold">
          Something here is still to be found. Another trip will give you another chance.
        </p>
      )}
      {opened.length > 0 && (
        <p class="note good">
          <Icon name="flag" /> The fog lifts from <b>{list(opened)}</b>.
        </p>
      )}
      <DeedButton class="primary" action={async () => leave()}>
        Back to the map
      </DeedButton>
    </StoryPage>
  );
}

function Discovery({ kind, page }: { kind: string; page?: JournalPage }) {
  if (!page) return null;
  return (
    <article class="leaf discovery">
      <p class="leaf-kind">{kind}</p>
      <h3>{page.title}</h3>
      <Paragraphs text={page.text} />
      <p class="small muted">
        It is kept in your <a href="/eyrie/journal">journal</a>.
      </p>
    </article>
  );
}
