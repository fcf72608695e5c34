import { useLayoutEffect } from "preact/hooks";
import { chime } from "../../session/chime";
import { useTitle } from "../../ui/useTitle";

export function useTurnAlert(title: string, yours: boolean): void {
  useTitle(yours ? `● Your turn · ${title}` : title);
  useLayoutEffect(() => {
    if (yours) chime();
  }, [yours]);
}
