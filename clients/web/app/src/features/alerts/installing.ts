import { signal } from "@preact/signals";

/** Opens the browser's dialog for installing the app, in a browser that has one to offer. */
export const installOffer = signal<(() => Promise<unknown>) | null>(null);

addEventListener("beforeinstallprompt", (event) => {
  // The browser's own bar could come up in the middle of a game.
  event.preventDefault();
  installOffer.value = () => {
    installOffer.value = null;
    return (event as Event & { prompt(): Promise<unknown> }).prompt();
  };
});
