import { useLayoutEffect, useState } from "preact/hooks";
import type { Expedition, Eyrie, MapSite } from "wyrmhall-client";
import { Dialog } from "../../../ui/Dialog";
import { Form } from "../../../ui/forms";
import { Icon } from "../../../ui/Icon";
import { DeedButton } from "../DeedButton";
import { Found } from "../Found";
import { ownEyrie } from "../state";
import { bookmark, foundSince, splitAt, turnTo } from "./bookmark";
import { Choice } from "./Choice";
import { StoryPage } from "./StoryPage";

interface Props {
  eyrie: Eyrie;
  sites: MapSite[];
  expedition: Expedition;
}

/** The expedition that is under way: what came of the last choice, and then the next scene. */
export function Trip({ eyrie, sites, expedition }: Props) {
  const { id, scene, scenes, story, text, found, person, wild, choices, table } = expedition;
  const site = sites.find((each) => each.id === expedition.site);
  const dragon = eyrie.dragons.find((each) => each.id === expedition.dragon);
  const mark = bookmark.value?.expedition === id ? bookmark.value : undefined;
  useLayoutEffect(() => {
    if (!mark) turnTo(expedition);
  }, [id]);

  if (mark && mark.scene < scene && !table) {
    const gains = foundSince(mark, found);
    return (
      <StoryPage
        key={`after ${scene}`}
        {...{ site, dragon }}
        pose={gains.length ? "happy" : "rest"}
        caption="What came of it"
        {...splitAt(mark, story)}
      >
        <Found goods={gains} />
        <DeedButton class="primary" action={async () => turnTo(expedition)}>
          Go on <Icon name="forward" />
        </DeedButton>
      </StoryPage>
    );
  }
  // Before the first scene, the story has at most a greeting.
  const isFirst = scene === 1;
  return (
    <StoryPage
      key={`${id} ${scene}`}
      {...{ site, dragon, person, wild }}
      pose={table ? "guard" : "rest"}
      caption={`Scene ${scene} of ${scenes}`}
      text={isFirst ? [...story, text] : [text]}
      earlier={isFirst ? [] : story}
    >
      {table ? (
        <a class="button primary" href={`/t/${table}`}>
          <Icon name="swords" /> Back to the fight
        </a>
      ) : (
        <ul class="story-choices" aria-label="What do you do?">
          {choices.map((choice) => (
            <Choice key={choice.id} {...{ expedition, choice, dragon }} />
          ))}
        </ul>
      )}
      <div class="row spread">
        <Found goods={found} label="Found so far" />
        <TurningBack expedition={expedition} />
      </div>
    </StoryPage>
  );
}

function TurningBack({ expedition: { id, table } }: { expedition: Expedition }) {
  const [asking, setAsking] = useState(false);
  return (
    <>
      <button type="button" class="button quiet small" onClick={() => setAsking(true)}>
        <Icon name="undo" /> Turn back
      </button>
      {asking && (
        <Dialog title="Turn back?" onClose={() => setAsking(false)}>
          <Form submit="Go home" tone="danger" action={() => ownEyrie().turnBack(id)}>
            <p>
              You keep what you have found, but the care is spent
              {table && " and the fight is given up"}. If you only need a break, leave this page:
              the trip will wait for you.
            </p>
          </Form>
        </Dialog>
      )}
    </>
  );
}
