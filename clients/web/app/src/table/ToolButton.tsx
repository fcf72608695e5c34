import { Icon, type IconName } from "../ui/Icon";

interface Props {
  icon: IconName;
  label: string;
  disabled?: boolean;
  onClick(): void;
}

/** A button with an icon. Its label is visually hidden where there is no room for it. */
export function ToolButton({ icon, label, disabled, onClick }: Props) {
  return (
    <button
      type="button"
      class="button small tool"
      title={label}
      aria-disabled={!!disabled}
      onClick={() => disabled || onClick()}
    >
      <Icon name={icon} />
      <span>{label}</span>
    </button>
  );
}
