import type { ComponentType } from "preact";
import { Pending } from "./Pending";
import { useLoaded } from "./useLoaded";

/** A component whose code loads when it is first drawn. */
export function lazy<Props extends object>(load: () => Promise<ComponentType<Props>>) {
  return function Lazy(props: Props) {
    const { value: Loaded, error } = useLoaded("code", load);
    return Loaded ? <Loaded {...props} /> : <Pending error={error} />;
  };
}
