import type { ComponentProps } from "preact";
import { guardGestures } from "../../table/gestures";
import { RequestButton } from "../../ui/RequestButton";

let deeds = 0;

/** Swallow the second half of a double tap on a `DeedButton`. Returns how to stop. */
export const guardDeeds = () => guardGestures(() => deeds);

/** A button that spends something. The server can answer between the halves of a double tap. */
export function DeedButton({ action, ...rest }: ComponentProps<typeof RequestButton>) {
  function act() {
    deeds += 1;
    return action();
  }
  return <RequestButton {...rest} action={act} />;
}
