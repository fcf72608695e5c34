export default function ClanPage(_: { id: string }) {
  return <div class="page" />;
}
