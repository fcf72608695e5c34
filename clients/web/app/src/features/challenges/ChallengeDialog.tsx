import { signal } from "@preact/signals";
import type { User } from "wyrmhall-client";
import { path } from "../../router/location";
import { me } from "../../session/client";
import { classes } from "../../ui/classes";
import { Dialog } from "../../ui/Dialog";
import { Icon } from "../../ui/Icon";
import { lazy } from "../../ui/lazy";

/** For whom the dialog is open, and with which game it begins. */
const challenged = signal<{ user: User; game?: string } | null>(null);
const close = () => (challenged.value = null);

path.subscribe(close);

interface ButtonProps {
  user: User;
  game?: string;
  label?: string;
  small?: boolean;
}

export function ChallengeButton({ user, game, label = "Challenge", small }: ButtonProps) {
  if (user.id === me.value?.id) return null;
  return (
    <button
      type="button"
      class={classes("button", small && "small")}
      onClick={() => (challenged.value = { user, game })}
    >
      <Icon name="swords" /> {label}
    </button>
  );
}

const ChallengeForm = lazy(async () => (await import("./ChallengeForm")).ChallengeForm);

/** The shell draws it, so that it outlives the menu or the row whose button opened it. */
export function ChallengeDialog() {
  const { user, game } = challenged.value ?? {};
  return (
    user && (
      <Dialog key={user.id} title={`Challenge \u2068${user.name}\u2069`} onClose={close}>
        <ChallengeForm user={user} game={game} />
      </Dialog>
    )
  );
}
