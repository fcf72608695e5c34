import { useState } from "preact/hooks";
import type { User } from "wyrmhall-client";
import { useTitle } from "../router";
import { api, client, leave, mute, muted } from "../session";
import { learned, lessons, sound, theme } from "../stored";
import { Dialog } from "../ui/Dialog";
import { Check, Choices, Form, Input } from "../ui/forms";
import { useLoaded } from "../ui/hooks";
import { Pending } from "../ui/Pending";
import { Copyable } from "../ui/Share";
import { attempt } from "../ui/toasts";
import { duration } from "../ui/words";
import { Standing } from "./Players";
import { RedeemForm, Section, SignIn } from "./SignIn";

const NEW_PASSWORD = {
  type: "password",
  autocomplete: "new-password",
  help: "At least 8 characters.",
  minLength: 8,
  required: true,
} as const;
const OLD_PASSWORD = {
  type: "password",
  autocomplete: "current-password",
  required: true,
} as const;

function Guest({ user }: { user: User }) {
  return (
    <>
      <Section title="Register">
        <p class="muted small">Keep your name and your games, and play for a rating.</p>
        <Form
          submit="Register"
          action={({ name = "", password = "" }) => client.register(name, password)}
        >
          <Input label="Name" name="name" autocomplete="username" maxLength={32} required />
          <Input label="Password" name="password" {...NEW_PASSWORD} />
        </Form>
      </Section>
      <SignIn />
      <Section title="Play as a guest">
        <Form
          submit="Change name"
          tone="plain"
          action={async ({ name = "" }) => {
            await client.rename(name);
            return "New tables will show this name.";
          }}
        >
          <Input label="Your name" name="name" placeholder={user.name} maxLength={32} required />
        </Form>
      </Section>
    </>
  );
}

function Password() {
  return (
    <Section title="Password">
      <Form
        submit="Change password"
        tone="plain"
        action={async ({ password = "", next = "" }) => {
          await client.changePassword(password, next);
          return "Your password is changed, and your other devices are signed out.";
        }}
      >
        <Input label="Current password" name="password" {...OLD_PASSWORD} />
        <Input label="New password" name="next" {...NEW_PASSWORD} />
      </Form>
    </Section>
  );
}

function Bots() {
  const [changes, setChanges] = useState(0);
  const [made, setMade] = useState<{ user: User; token: string }>();
  const { value, error } = useLoaded(String(changes), () => client.listBots());
  async function revoke(name: string) {
    await client.revokeBot(name);
    setMade(undefined);
    setChanges(changes + 1);
  }
  return (
    <Section title="Your bots">
      <p class="muted small">
        A token lets a program of yours play under its own name, marked as a bot.
      </p>
      {!value && <Pending error={error} />}
      {value?.map(({ id, name }) => (
        <div class="row spread" key={id}>
          <a href={`/u/${id}`}>{name}</a>
          <button
            type="button"
            class="button small danger"
            aria-label={`Revoke ${name}`}
            onClick={() => attempt(revoke(name))}
          >
            Revoke
          </button>
        </div>
      ))}
      {made && <Copyable label={`Token of ${made.user.name}, shown only now`} text={made.token} />}
      <Form
        submit="Make a token"
        tone="plain"
        action={async ({ name = "" }) => {
          setMade(await client.botToken(name));
          setChanges(changes + 1);
        }}
      >
        <Input label="The bot’s name" name="name" maxLength={32} required />
      </Form>
    </Section>
  );
}

function Devices() {
  const [made, setMade] = useState<{ code: string; expires_ms: number }>();
  return (
    <Section title="Another device">
      <p class="muted small">
        A one-time code carries your name and your seats to another browser.
      </p>
      {made && (
        <Copyable label={`Your code, good for ${duration(made.expires_ms)}`} text={made.code} />
      )}
      <Form submit="Get a code" tone="plain" action={() => client.transferCode().then(setMade)} />
      <RedeemForm />
    </Section>
  );
}

function MutedUser({ id }: { id: string }) {
  const { value, error } = useLoaded(id, () => api.profile(id));
  return (
    <div class="row spread">
      <span>
        Muted: <bdi>{value?.user.name ?? (error ? "a deleted user" : "…")}</bdi>
      </span>
      <button type="button" class="button small" onClick={() => attempt(mute(id, false))}>
        Unmute
      </button>
    </div>
  );
}

function Settings() {
  return (
    <Section title="Settings">
      <Choices<typeof theme.value>
        label="Appearance"
        value={theme.value}
        options={[
          ["system", "Automatic"],
          ["light", "Light"],
          ["dark", "Dark"],
        ]}
        onChange={(chosen) => (theme.value = chosen)}
      />
      <Check label="Chime on my turn" checked={sound.value} onChange={(on) => (sound.value = on)} />
      <Check
        label="Explain each new kind of decision"
        help="Turning this on again starts the explanations afresh."
        checked={lessons.value}
        onChange={(on) => {
          lessons.value = on;
          learned.value = [];
        }}
      />
      {muted.value.map((id) => (
        <MutedUser key={id} id={id} />
      ))}
    </Section>
  );
}

function Leaving({ user }: { user: User }) {
  const [deleting, setDeleting] = useState(false);
  const signOut = (everywhere: boolean) => attempt(leave(() => client.logout(everywhere)));
  return (
    <Section title="Leave">
      <div class="row">
        {user.registered && (
          <>
            <button type="button" class="button" onClick={() => signOut(false)}>
              Sign out
            </button>
            <button type="button" class="button" onClick={() => signOut(true)}>
              Sign out everywhere
            </button>
          </>
        )}
        <button type="button" class="button danger" onClick={() => setDeleting(true)}>
          Delete account
        </button>
      </div>
      {deleting && (
        <Dialog title="Delete your account?" onClose={() => setDeleting(false)}>
          <Form
            submit="Delete it for good"
            tone="danger"
            action={({ password }) => leave(() => client.deleteAccount(password))}
          >
            <p>
              You resign your running games, and lose your name, ratings and bots. This cannot be
              undone.
            </p>
            {user.registered && <Input label="Password" name="password" {...OLD_PASSWORD} />}
          </Form>
        </Dialog>
      )}
    </Section>
  );
}

export function AccountPage({ user }: { user: User }) {
  useTitle("Account");
  return (
    <div class="page medium">
      <div class="row spread">
        <h1>
          <bdi>{user.name}</bdi> <Standing user={user} />
        </h1>
        <a class="button" href={`/u/${user.id}`}>
          Profile and history
        </a>
      </div>
      <div class="columns">
        {user.registered ? <Password /> : <Guest user={user} />}
        {user.registered && <Bots />}
        <Settings />
        <Devices />
        <Leaving user={user} />
      </div>
    </div>
  );
}
