export default function MapPage() {
  return <div class="page" />;
}
