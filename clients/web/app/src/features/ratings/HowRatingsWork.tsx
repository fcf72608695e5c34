/** The short form of docs/ratings.md. */
export function HowRatingsWork() {
  return (
    <details class="more">
      <summary>How ratings work</summary>
      <ul class="rating-rules">
        <li>
          You have a rating for each game. It starts at 1500, and moves less as it becomes certain.
        </li>
        <li>
          You gain from everyone who finishes behind you, and more from stronger players. You lose
          to everyone ahead of you. Leaving a game is a loss.
        </li>
        <li>
          A game does not count for someone who leaves before their third move or never moves, nor
          for their only opponent.
        </li>
        <li>
          Two games a week against the same opponent count in full. The next six count less and
          less, and later ones not at all.
        </li>
        <li>
          From 1800 on, games against players with fewer than five rated games do not count for you.
        </li>
        <li>
          Nobody is rated at a table where someone plays with their own bot account, or where two
          bots have one owner.
        </li>
        <li>If a moderator voids a game, everyone’s change from it is taken back.</li>
      </ul>
    </details>
  );
}
