export default function DeskPage() {
  return <div class="page" />;
}
