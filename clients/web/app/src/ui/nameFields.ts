/** A form checks it when it is sent, so a longer name is explained and not cut off. */
export const TYPED_NAME_LENGTH = 32;
