export function BlockButton(_: { user: { id: string; name: string } }) {
  return null;
}
