import type { ComponentType } from "preact";
import { Pending } from "./Pending";
import { useLoaded } from "./useLoaded";

/** A component whose code loads when it is first drawn. */
export function lazy<Props extends object>(load: () => Promise<ComponentType<Props>>) {
  // Once it is here it is drawn at once, with no frame of "Loading…".
  let Loaded: ComponentType<Props> | undefined;
  return function Lazy(props: Props) {
    const { error } = useLoaded("code", async () => (Loaded ??= await load()));
    return Loaded ? <Loaded {...props} /> : <Pending error={error} />;
  };
}
