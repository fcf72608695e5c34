import { dismissedLessons, showLessons } from "../../session/preferences";
import type { GameTable, View } from "../../table/contract";
import { Icon } from "../../ui/Icon";

export function LessonPanel({ id, game, view }: { id: string; game: GameTable; view: View }) {
  const lesson = showLessons.value && view.moves.length ? game.lesson(view) : undefined;
  const key = `${id}/${lesson?.id}`;
  if (!lesson || dismissedLessons.value.includes(key)) return null;
  return (
    <section class="panel lesson stack" aria-label="Explanation">
      <h2>
        <Icon name="info" /> {lesson.title}
      </h2>
      <p>{lesson.text}</p>
      <div class="row">
        <button
          type="button"
          class="button small"
          onClick={() => (dismissedLessons.value = [...dismissedLessons.value, key])}
        >
          Got it
        </button>
        <button
          type="button"
          class="button small quiet"
          onClick={() => (showLessons.value = false)}
        >
          No more tips
        </button>
      </div>
    </section>
  );
}
