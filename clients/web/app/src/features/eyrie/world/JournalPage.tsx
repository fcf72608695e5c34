export default function JournalPage() {
  return <div class="page" />;
}
