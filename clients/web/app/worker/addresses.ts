const NOT_THE_APP = /^\/(api\/|healthz$|readyz$|metrics)/;

/** Whether the hall answers this address with the app. */
export const isOfTheApp = ({ url }: { url: string }) => !NOT_THE_APP.test(new URL(url).pathname);
