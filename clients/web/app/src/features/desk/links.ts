/** The table or the tournament in a pasted link, whatever surrounds it. */
export function sourceIn(pasted: string): { table?: string; tournament?: string } | undefined {
  const text = pasted.replace(/\p{Cf}/gu, "");
  const [, kind, id] = /\/(t|tournaments)\/([\w-]*[A-Za-z0-9])/.exec(text) ?? [];
  if (!id) return undefined;
  return kind === "t" ? { table: id } : { tournament: id };
}
