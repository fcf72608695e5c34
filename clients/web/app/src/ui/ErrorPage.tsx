import { coverOf } from "./covers";
import { useTitle } from "./useTitle";

/** A full-page error message. */
export function ErrorPage({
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

export function NotFound() {
  return <ErrorPage title="No such page" text="Only dragons live at this address." />;
}
