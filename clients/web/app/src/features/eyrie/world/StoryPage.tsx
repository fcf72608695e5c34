import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import type { Dragon, DragonPortrait, MapSite } from "wyrmhall-client";
import { DragonArt, LandArt, type Pose } from "../../../dragons";
import { Paragraphs } from "./Paragraphs";
import "./story.css";

interface Props {
  site?: MapSite;
  /** It is missing if the dragon has been let go since. */
  dragon?: Dragon;
  pose?: Pose;
  wild?: DragonPortrait;
  person?: string;
  /** Where this page comes in the trip. */
  caption: string;
  text: string[];
  /** The paragraphs of the pages before. */
  earlier: string[];
  children: ComponentChildren;
}

/** One page of an expedition: a picture, its words, and what can be done. Give each page a key. */
export function StoryPage(props: Props) {
  const { site, dragon, pose, wild, person, caption, text, earlier, children } = props;
  const page = useRef<HTMLElement>(null);
  // The button that turned the page has gone, so the reader starts again at the top.
  useLayoutEffect(() => {
    page.current?.focus({ preventScroll: true });
    if ((page.current?.getBoundingClientRect().top ?? 0) < 0) page.current?.scrollIntoView();
  }, []);
  return (
    <section class="story" aria-label={caption} tabIndex={-1} ref={page}>
      <div class="story-picture">
        <LandArt land={site?.land ?? "forest"} />
        {dragon && (
          <div class="story-dragon">
            <DragonArt dragon={dragon} pose={pose} label={dragon.name} />
          </div>
        )}
        {wild && (
          <div class="story-dragon wild">
            <DragonArt dragon={wild} flipped label={`A wild ${wild.species_name}`} />
          </div>
        )}
        {(wild || person) && (
          <p class="story-met">{wild ? `${wild.name} · ${wild.element} ${wild.age}` : person}</p>
        )}
      </div>
      <div class="story-leaf stack">
        <header class="row spread">
          <h2>{site?.name}</h2>
          <span class="muted small">{caption}</span>
        </header>
        <Paragraphs text={text} />
        {children}
        {earlier.length > 0 && (
          <details class="story-earlier">
            <summary>What came before</summary>
            <Paragraphs text={earlier} />
          </details>
        )}
      </div>
    </section>
  );
}
