export default function DeskOverlayPage(_: { secret: string }) {
  return <div class="page" />;
}
