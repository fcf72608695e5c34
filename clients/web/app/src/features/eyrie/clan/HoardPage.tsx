export default function HoardPage() {
  return <div class="page" />;
}
