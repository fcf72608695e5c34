export default function CalendarPage() {
  return <div class="page" />;
}
