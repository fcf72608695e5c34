import { client } from "../../session/client";
import { Form, Input } from "../../ui/forms";
import { NEW_PASSWORD, OLD_PASSWORD } from "../../ui/passwordFields";
import { Section } from "../../ui/Section";

export function PasswordSection() {
  return (
    <Section title="Password">
      <Form
        submit="Change password"
        tone="plain"
        action={async ({ password = "", next = "" }) => {
          await client.changePassword(password, next);
          return "Your password is changed. Your other devices and your bots are signed out.";
        }}
      >
        <Input label="Current password" name="password" {...OLD_PASSWORD} />
        <Input label="New password" name="next" {...NEW_PASSWORD} />
      </Form>
    </Section>
  );
}
