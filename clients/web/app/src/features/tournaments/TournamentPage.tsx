export default function TournamentPage(_: { id: string }) {
  return <div class="page" />;
}
