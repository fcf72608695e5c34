import { dismissedLessons, showLessons } from "../../session/preferences";
import type { GameTable, View } from "../../table/contract";

export function LessonPanel({ id, game, view }: { id: string; game: GameTable; view: View }) {
  const lesson = showLessons.value && view.moves.length ? game.lesson(view) : undefined;
  const key = `${id}/${lesson?.id}`;
  if (!lesson || dismissedLessons.value.includes(key)) return null;
  return (
    <section class="panel aside lesson" aria-label="Explanation">
      <h2>{lesson.title}</h2>
      <p>{lesson.text}</p>
      <div class="aside-actions">
        <button
          type="button"
          class="button small quiet"
          onClick={() => (showLessons.value = false)}
        >
          No more tips
        </button>
        <button
          type="button"
          class="button small"
          onClick={() => (dismissedLessons.value = [...dismissedLessons.value, key])}
        >
          Got it
        </button>
      </div>
    </section>
  );
}
