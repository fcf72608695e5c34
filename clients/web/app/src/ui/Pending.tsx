import { offline } from "./waiting";

/** A placeholder while something loads, or the error if loading failed. */
export function Pending({ error }: { error?: string }) {
  return error ? (
    <p class="note bad" role="alert">
      {error}
    </p>
  ) : (
    <p class="loading" role="status">
      {offline.value ? "Waiting for the connection…" : "Loading…"}
    </p>
  );
}
