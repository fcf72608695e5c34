import { login, redeem } from "wyrmhall-client";
import { path } from "../../router/location";
import { writeStored } from "../../session/storage";
import { Form, Input } from "../../ui/forms";
import { TYPED_NAME_LENGTH } from "../../ui/nameFields";
import { Section } from "./Section";

async function signIn(by: { name: string; password: string } | { code: string }) {
  const here = location.origin;
  const { token } = await ("code" in by
    ? redeem(here, by.code)
    : login(here, by.name, by.password));
  writeStored("token", token);
  if (path.value === "/account") location.assign("/");
  else location.reload();
}

export function SignIn() {
  return (
    <Section title="Sign in">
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
    </Form>
  );
}
