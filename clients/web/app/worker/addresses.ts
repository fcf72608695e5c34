const NOT_THE_APP = /^\/(api\/|embed\/|healthz$|readyz$|metrics)/;

/** Whether the hall answers this address with the app. A frame in another site does not count. */
export const isOfTheApp = ({ url }: { url: string }) => !NOT_THE_APP.test(new URL(url).pathname);
