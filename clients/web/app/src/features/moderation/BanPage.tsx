import { Closed, refused } from "wyrmhall-client";
import { client } from "../../session/client";
import { coverOf } from "../../ui/covers";
import { useTitle } from "../../ui/useTitle";
import { DownloadDataForm } from "../privacy";
import { sanctions } from "./state";
import { when } from "./words";

/** Whether this is why the session ended. Only a ban makes a valid token `forbidden`. */
export function isBan(error: unknown): boolean {
  if (error instanceof Closed) return error.closeCode === 4003;
  return refused(error, "forbidden") && !!client.token;
}

/** Shown in place of any page. A ban on an address has no reason and no end. */
export function BanPage() {
  useTitle("You are banned");
  const ban = sanctions.value.find(({ kind }) => kind === "ban");
  return (
    <div class="page narrow centered">
      <img class="arch" src={coverOf("other")} alt="" />
      <h1>You are banned</h1>
      {ban && <p>{ban.until ? `The ban ends on ${when(ban.until)}.` : "The ban is permanent."}</p>}
      {ban?.reason && (
        <p class="note bad">
          The reason: <bdi>{ban.reason}</bdi>
        </p>
      )}
      <p class="muted">
        If you think that this is a mistake, or want your account deleted, ask whoever runs the
        hall.
      </p>
      <button type="button" class="button" onClick={() => location.reload()}>
        Check again
      </button>
      {ban && <DownloadDataForm />}
    </div>
  );
}
