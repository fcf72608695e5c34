export default function ChallengePage() {
  return null;
}
