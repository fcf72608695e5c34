export default function ClansPage() {
  return <div class="page" />;
}
