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
