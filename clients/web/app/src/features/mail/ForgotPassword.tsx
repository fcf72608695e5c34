import { useState } from "preact/hooks";
import { forgotPassword } from "wyrmhall-client";
import { api, server } from "../../session/client";
import { Dialog } from "../../ui/Dialog";
import { Form, Input } from "../../ui/forms";
import { useLoaded } from "../../ui/useLoaded";

async function ask({ who = "" }) {
  await forgotPassword(location.origin, who);
  return "If that account has a confirmed address, a link is on its way there. It works for an hour. You can get three a day.";
}

export function ResetLinkForm() {
  return (
    <Form submit="Send me a link" action={ask}>
      <Input
        label="Name or e-mail address"
        name="who"
        autocomplete="username"
        help="The link lets you choose a new password."
        maxLength={512}
        required
      />
    </Form>
  );
}

export function ForgotPassword() {
  const [open, setOpen] = useState(false);
  // At the gate of an invite-only hall there is no session to say what the hall offers.
  const { value: hall } = useLoaded("hall", async () => server.value ?? api.server());
  if (!hall?.features.includes("mail")) return null;
  return (
    <>
      <button type="button" class="button quiet" onClick={() => setOpen(true)}>
        Forgot your password?
      </button>
      {open && (
        <Dialog title="Reset your password" onClose={() => setOpen(false)}>
          <ResetLinkForm />
        </Dialog>
      )}
    </>
  );
}
