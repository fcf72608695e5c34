import { Icon } from "./Icon";

export function DismissButton({ onClick }: { onClick(): void }) {
  return (
    <button type="button" class="button quiet small square" aria-label="Dismiss" onClick={onClick}>
      <Icon name="close" />
    </button>
  );
}
