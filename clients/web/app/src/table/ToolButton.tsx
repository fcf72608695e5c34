import { useEffect, useRef } from "preact/hooks";
import { Icon, type IconName } from "../ui/Icon";
import { showToast } from "../ui/toasts";

interface Props {
  icon: IconName;
  label: string;
  disabled?: boolean;
  /** Disables it too. The reason is shown on a press, since a finger cannot hover. */
  whyNot?: string;
  onClick(): void;
}

/** A button with an icon. Its label is visually hidden where there is no room for it. */
export function ToolButton({ icon, label, disabled, whyNot, onClick }: Props) {
  const withdrawReason = useRef<() => void>(null);
  useEffect(() => () => withdrawReason.current?.(), [whyNot]);
  const press = () => {
    if (whyNot) withdrawReason.current = showToast(whyNot);
    else if (!disabled) onClick();
  };
  return (
    <button
      type="button"
      class="button small tool"
      title={whyNot ?? label}
      aria-disabled={!!(disabled || whyNot)}
      onClick={press}
    >
      <Icon name={icon} />
      <span>{label}</span>
    </button>
  );
}
