/** More than a name may have, since a browser cuts off pasted text and counts an emoji as two. */
export const TYPED_NAME_LENGTH = 128;
