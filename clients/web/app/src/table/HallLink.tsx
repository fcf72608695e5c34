import { Icon } from "../ui/Icon";

/** The way out on a phone, where the table takes the header's room. */
export function HallLink() {
  return (
    <a class="button small tool phone-only" href="/">
      <Icon name="home" />
      <span>Hall</span>
    </a>
  );
}
