import type { ComponentChildren } from "preact";
import { Icon, type IconName } from "../ui/Icon";
import type { Sheet, Sheets } from "./sheets";

const LOOKS: Record<Sheet, [IconName, string]> = {
  result: ["crown", "Result"],
  seating: ["user", "Table"],
  log: ["list", "Log"],
  chat: ["chat", "Chat"],
};

interface Props extends Sheets {
  sheet: Sheet;
  children?: ComponentChildren;
}

export function SheetButton({ sheet, open, show, children }: Props) {
  const [icon, label] = LOOKS[sheet];
  return (
    <button
      type="button"
      class="button small tool phone-only"
      aria-expanded={open === sheet}
      onClick={() => show(open === sheet ? null : sheet)}
    >
      <Icon name={open === sheet ? "close" : icon} />
      <span>{label}</span>
      {children}
    </button>
  );
}
