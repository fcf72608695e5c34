import type { ComponentChildren } from "preact";
import type { Item } from "wyrmhall-client";

/** An item's sentence, with the sender's name set apart, or with `name` in its place. */
export function ItemText({ item, name }: { item: Item; name?: ComponentChildren }) {
  const { text, user } = item;
  const at = user ? ` ${text}`.indexOf(` ${user.name}`) : -1;
  if (!user || at < 0) return <>{text}</>;
  return (
    <>
      {text.slice(0, at)}
      <b>{name ?? <bdi>{user.name}</bdi>}</b>
      {text.slice(at + user.name.length)}
    </>
  );
}
