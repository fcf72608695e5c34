/** The entry code in what someone has typed, which may be the organiser's whole link. */
export function codeIn(typed: string): string {
  const query = typed.match(/\?(code=\S+)/)?.[1];
  return (query ? (new URLSearchParams(query).get("code") ?? "") : typed).trim();
}
