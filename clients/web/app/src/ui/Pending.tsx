import { useTitle } from "../router";
import { coverOf } from "./covers";

/** Stands in for something that is loading, or says why it could not be loaded. */
export function Pending({ error }: { error?: string }) {
  return error ? (
    <p class="note bad" role="alert">
      {error}
    </p>
  ) : (
    <p class="loading" role="status">
      Loading…
    </p>
  );
}

/** A whole page that has nothing to show. */
export function DeadEnd({
  title,
  text,
  reload,
}: {
  title: string;
  text: string;
  reload?: boolean;
}) {
  useTitle(title);
  return (
    <div class="page narrow centered">
      <img class="arch" src={coverOf("other")} alt="" />
      <h1>{title}</h1>
      <p class="muted">{text}</p>
      {reload ? (
        <button type="button" class="button primary" onClick={() => location.reload()}>
          Reload
        </button>
      ) : (
        <a class="button primary" href="/">
          Back to the hall
        </a>
      )}
    </div>
  );
}
