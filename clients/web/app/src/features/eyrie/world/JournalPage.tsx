import type { ComponentChildren } from "preact";
import type { Eyrie, JournalPage as Page } from "wyrmhall-client";
import { ArtifactArt, LandArt } from "../../../dragons";
import { Pending } from "../../../ui/Pending";
import { useRefreshed } from "../../../ui/useRefreshed";
import { EyrieFrame } from "../EyrieFrame";
import { ownEyrie } from "../state";
import { Paragraphs } from "./Paragraphs";
import "./journal.css";

export default function JournalPage() {
  return (
    <EyrieFrame tab="journal" title="The journal">
      {(eyrie) => <Journal eyrie={eyrie} />}
    </EyrieFrame>
  );
}

const read = () => Promise.all([ownEyrie().journal(), ownEyrie().map()]);

function Journal({ eyrie }: { eyrie: Eyrie }) {
  const { value, error } = useRefreshed("journal", String(eyrie.version), read);
  if (!value) return <Pending error={error} />;
  const [{ secrets, pieces, people, artifacts, ending }, { sites }] = value;
  const where = (page: Page) => sites.find(({ id }) => id === page.site)?.name;
  const inOrder = Array.from({ length: pieces }, (_, at) => secrets[at]);
  return (
    <div class="journal">
      <div class="journal-cover">
        <LandArt land="mountain" />
      </div>
      <Chapter title="The secret" count={`${secrets.length} of ${pieces} pieces`}>
        {!ending && (
          <p class="muted">
            {secrets.length < pieces
              ? "Its pieces lie about the valley, and together they open the last place on "
              : "You have every piece. The last place is open on "}
            <a href="/eyrie/map">the map</a>.
          </p>
        )}
        <ol class="journal-pieces">
          {inOrder.map((page, at) => (
            <li key={at} class={page ? "leaf" : "journal-gap"}>
              {page ? (
                <Entry page={page} kind={`Piece ${at + 1} · ${where(page)}`} />
              ) : (
                <>
                  <span class="sr-only">Missing: piece </span>
                  {at + 1}
                </>
              )}
            </li>
          ))}
        </ol>
        {ending && (
          <article class="leaf discovery">
            <Entry page={ending} kind={`The end · ${where(ending)}`} />
          </article>
        )}
      </Chapter>
      <Chapter title="People" count={`${people.length} met`}>
        {!people.length && <p class="muted">Those whom you meet on your trips are noted here.</p>}
        <ul class="journal-entries">
          {people.map((page) => (
            <li key={page.id} class="leaf">
              <Entry page={page} kind={where(page)} />
            </li>
          ))}
        </ul>
      </Chapter>
      <Chapter title="Artifacts" count={`${artifacts.length} of ${eyrie.artifacts.length} found`}>
        <ul class="journal-pieces">
          {eyrie.artifacts.map(({ id, name, gain, price }) => {
            const page = artifacts.find((each) => each.id === id);
            return (
              <li key={id} class={page ? "leaf" : "journal-gap"}>
                <span class="journal-artifact">
                  <ArtifactArt id={id} />
                </span>
                {page ? (
                  <>
                    <Entry page={page} kind={where(page)} />
                    <p class="small muted">
                      {gain} {price}
                    </p>
                  </>
                ) : (
                  <span class="sr-only">Not yet found: {name}</span>
                )}
              </li>
            );
          })}
        </ul>
      </Chapter>
    </div>
  );
}

function Chapter(props: { title: string; count: string; children: ComponentChildren }) {
  return (
    <section class="stack" aria-label={props.title}>
      <header class="row spread">
        <h2>{props.title}</h2>
        <span class="muted small">{props.count}</span>
      </header>
      {props.children}
    </section>
  );
}

function Entry({ page, kind }: { page: Page; kind?: string }) {
  return (
    <>
      <p class="leaf-kind">{kind}</p>
      <h3>{page.title}</h3>
      <Paragraphs text={page.text} />
    </>
  );
}
