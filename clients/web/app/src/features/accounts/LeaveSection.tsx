import { useState } from "preact/hooks";
import type { User } from "wyrmhall-client";
import { client, endSession } from "../../session/client";
import { Dialog } from "../../ui/Dialog";
import { Form, Input } from "../../ui/forms";
import { OLD_PASSWORD } from "../../ui/passwordFields";
import { RequestButton } from "../../ui/RequestButton";
import { Section } from "../../ui/Section";

export function LeaveSection({ user }: { user: User }) {
  const [deleting, setDeleting] = useState(false);
  const signOut = (everywhere: boolean) => endSession(() => client.logout(everywhere));
  return (
    <Section title="Leave">
      <div class="row">
        {user.registered && (
          <>
            <RequestButton action={() => signOut(false)}>Sign out</RequestButton>
            <RequestButton action={() => signOut(true)}>Sign out everywhere</RequestButton>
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
            action={({ password }) => endSession(() => client.deleteAccount(password))}
          >
            <p>
              You resign your running games, and lose your name, ratings and bots. Your past games
              will show “Deleted user”. This cannot be undone, so download your data first.
            </p>
            {user.registered && <Input label="Password" name="password" {...OLD_PASSWORD} />}
          </Form>
        </Dialog>
      )}
    </Section>
  );
}
