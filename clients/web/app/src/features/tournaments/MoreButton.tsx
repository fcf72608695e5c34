/** Adds a page to a list, if there is one. */
export function MoreButton({ more, children }: { more?(): void; children: string }) {
  if (!more) return null;
  return (
    <button type="button" class="button small" onClick={more}>
      {children}
    </button>
  );
}
