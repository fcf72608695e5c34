import { DownloadDataForm } from "./DownloadDataForm";

export function DataSection() {
  return (
    <section class="panel stack" aria-label="Your data">
      <h2>Your data</h2>
      <p class="muted small">
        One file with what this hall keeps about you and your bots: your account, games, ratings and
        chat. It holds no password.
      </p>
      <DownloadDataForm />
    </section>
  );
}
