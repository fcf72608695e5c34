import { login, redeem } from "wyrmhall-client";
import { path } from "../../router/location";
import { rememberGuest } from "../../session/carrying";
import { client, me, ownTables } from "../../session/client";
import { writeStored } from "../../session/storage";
import { Form, Input } from "../../ui/forms";
import { TYPED_NAME_LENGTH } from "../../ui/nameFields";
import { Section } from "../../ui/Section";
import { plural } from "../../ui/words";
import { ForgotPassword } from "../mail";

async function signIn(by: { name: string; password: string } | { code: string }) {
  const here = location.origin;
  const { user, token } = await ("code" in by
    ? redeem(here, by.code)
    : login(here, by.name, by.password));
  if (me.value && !me.value.registered && me.value.id !== user.id) rememberGuest(client.token);
  writeStored("token", token);
  if (path.value === "/account") location.assign("/");
  else location.reload();
}

/** Tells a guest what signing in does with their games. */
function WhatComesAlong() {
  if (!me.value || me.value.registered) return null;
  const { length } = ownTables.value;
  return (
    <p class="muted small">
      Your {length > 0 && `${plural(length, "unfinished game")}, `}history, friends, blocks and
      mutes come with you.
      {length > 0 && " If your account sits at the same table, you give up the guest’s seat there."}
    </p>
  );
}

export function SignIn() {
  return (
    <Section title="Sign in">
      <WhatComesAlong />
      <Form submit="Sign in" action={({ name = "", password = "" }) => signIn({ name, password })}>
        <Input
          label="Name"
          name="name"
          autocomplete="username"
          maxLength={TYPED_NAME_LENGTH}
          required
        />
        <Input
          label="Password"
          name="password"
          type="password"
          autocomplete="current-password"
          required
        />
      </Form>
      <ForgotPassword />
    </Section>
  );
}

export function RedeemForm() {
  return (
    <Form
      submit="Use the code"
      tone="plain"
      action={({ code = "" }) => signIn({ code: code.trim() })}
    >
      <Input
        label="Code from your other device"
        name="code"
        autocomplete="one-time-code"
        required
      />
      <WhatComesAlong />
    </Form>
  );
}
