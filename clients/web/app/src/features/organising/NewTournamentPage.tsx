export default function NewTournamentPage() {
  return <div class="page" />;
}
