import type { ComponentProps } from "preact";
import { RequestButton } from "../../ui/RequestButton";

const DOUBLE_TAP_MS = 500;
let lastTap = Number.NEGATIVE_INFINITY;

/**
 * A button that spends something. The server can answer between the two halves of a double tap, so
 * the second is ignored, even if another such button has come under the finger.
 */
export function DeedButton({ action, ...rest }: ComponentProps<typeof RequestButton>) {
  async function once() {
    if (performance.now() - lastTap < DOUBLE_TAP_MS) return;
    lastTap = performance.now();
    await action();
  }
  return <RequestButton {...rest} action={once} />;
}
