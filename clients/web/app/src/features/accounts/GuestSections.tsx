import type { User } from "wyrmhall-client";
import { client } from "../../session/client";
import { Form, Input } from "../../ui/forms";
import { TYPED_NAME_LENGTH } from "../../ui/nameFields";
import { NEW_PASSWORD } from "../../ui/passwordFields";
import { Section } from "../../ui/Section";
import { showToast } from "../../ui/toasts";
import { UnlessMuted } from "../moderation";
import { SignIn } from "./SignIn";

/** The form goes away with the guest, so it cannot show the confirmation itself. */
async function register({ name = "", password = "" }) {
  const user = await client.register(name, password);
  showToast(`You are registered as \u2068${user.name}\u2069, and keep all your games.`);
}

export function GuestSections({ user }: { user: User }) {
  return (
    <>
      <Section title="Register">
        <p class="muted small">Keep your name and your games, and play for a rating.</p>
        <Form submit="Register" action={register}>
          <Input
            label="Name"
            name="name"
            autocomplete="username"
            maxLength={TYPED_NAME_LENGTH}
            required
          />
          <Input label="Password" name="password" {...NEW_PASSWORD} />
        </Form>
      </Section>
      <SignIn />
      <Section title="Play as a guest">
        <UnlessMuted>
          <Form
            submit="Change name"
            tone="plain"
            action={async ({ name = "" }) => {
              await client.rename(name);
              return "Your name is changed.";
            }}
          >
            <Input
              label="Your name"
              name="name"
              placeholder={user.name}
              maxLength={TYPED_NAME_LENGTH}
              required
            />
          </Form>
        </UnlessMuted>
      </Section>
    </>
  );
}
