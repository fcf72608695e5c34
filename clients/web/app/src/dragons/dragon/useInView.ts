import { useEffect, useRef } from "preact/hooks";

let observer: IntersectionObserver | undefined;

/** A ref whose element has `data-in-view` while it is on the screen. It causes no render. */
export function useInView<T extends Element>() {
  const ref = useRef<T>(null);
  useEffect(() => {
    const element = ref.current;
    if (!element) return;
    observer ??= new IntersectionObserver((entries) => {
      for (const entry of entries)
        entry.target.toggleAttribute("data-in-view", entry.isIntersecting);
    });
    observer.observe(element);
    return () => observer?.unobserve(element);
  }, []);
  return ref;
}
