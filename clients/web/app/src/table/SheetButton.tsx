import type { ComponentChildren } from "preact";
import { Icon, type IconName } from "../ui/Icon";

/** The panels beside a table. A phone shows one at a time, over the table. */
export type Sheet = "result" | "seating" | "log" | "chat";

const LOOKS: Record<Sheet, [IconName, string]> = {
  result: ["crown", "Result"],
  seating: ["user", "Table"],
  log: ["list", "Log"],
  chat: ["chat", "Chat"],
};

export interface Sheets {
  open: Sheet | null;
  show(sheet: Sheet | null): void;
}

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
