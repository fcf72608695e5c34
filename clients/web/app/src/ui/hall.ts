/** The hall's name and logo. The server writes them in the page's head, so no other is ever shown. */

export const inHead = (selector: string, attribute: string) =>
  globalThis.document?.querySelector(selector)?.getAttribute(attribute) ?? "";

export const hallName = inHead("meta[name=application-name]", "content");
export const hallLogo = inHead("link[rel=icon]", "href");
