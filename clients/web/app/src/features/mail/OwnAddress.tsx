import { useEffect, useState } from "preact/hooks";
import { Mail, type OwnEmail } from "wyrmhall-client";
import { client } from "../../session/client";
import { Dialog } from "../../ui/Dialog";
import { describeError } from "../../ui/errors";
import { Check, Form, Input } from "../../ui/forms";
import { Pending } from "../../ui/Pending";
import { OLD_PASSWORD } from "../../ui/passwordFields";
import { showToast } from "../../ui/toasts";

const WRAPPED = { overflowWrap: "anywhere" };

let shared: Mail | undefined;

/** It follows the hall, so it changes as soon as a link is used on another device. */
function useOwnEmail() {
  shared ??= new Mail(client);
  const mail = shared;
  const [own, setOwn] = useState<OwnEmail>();
  const [error, setError] = useState<string>();
  useEffect(() => {
    const load = () => mail.get().then(setOwn, (thrown) => setError(describeError(thrown)));
    load();
    return mail.on("change", load);
  }, []);
  return { mail, own, setOwn, error };
}

export function OwnAddress() {
  const { mail, own, setOwn, error } = useOwnEmail();
  const [dialog, setDialog] = useState<"set" | "remove">();
  if (!own) return <Pending error={error} />;
  const close = () => setDialog(undefined);

  async function change(request: Promise<OwnEmail>) {
    setOwn(await request);
    close();
  }

  const setDigest = (digest: boolean) => {
    setOwn({ ...own, digest });
    mail.setDigest(digest).then(setOwn, (thrown) => {
      setOwn(own);
      showToast(describeError(thrown));
    });
  };

  const addressForm = (
    <Form
      submit="Send a link to confirm it"
      tone={dialog ? "primary" : "plain"}
      action={({ address = "", password = "" }) => change(mail.setAddress(address, password))}
    >
      <Input
        label="E-mail address"
        name="address"
        autocomplete="email"
        inputMode="email"
        defaultValue={own.pending}
        maxLength={512}
        required
      />
      <Input label="Your password" name="password" {...OLD_PASSWORD} />
    </Form>
  );

  if (!own.address && !own.pending)
    return (
      <>
        <p class="muted small">
          With an address you can reset a forgotten password, and get a digest of what waits for
          you. Other players never see it.
        </p>
        {addressForm}
      </>
    );
  return (
    <>
      {own.address && (
        <p>
          <strong style={WRAPPED}>{own.address}</strong> <span class="badge good">Confirmed</span>
        </p>
      )}
      {own.pending && (
        <p class="note gold" role="status">
          Open the link that is on its way to <strong style={WRAPPED}>{own.pending}</strong>. It
          works for 24 hours. If it does not come, look in the spam folder.
        </p>
      )}
      {own.address && (
        <Check
          label="Send me a digest"
          help="At most once a day, when a turn or an invitation has stayed unread."
          checked={own.digest}
          onChange={setDigest}
        />
      )}
      <div class="row">
        <button type="button" class="button" onClick={() => setDialog("set")}>
          {own.pending ? "Correct or resend" : "Change address"}
        </button>
        <button type="button" class="button" onClick={() => setDialog("remove")}>
          Remove
        </button>
      </div>
      {dialog === "set" && (
        <Dialog title="Your e-mail address" onClose={close}>
          {addressForm}
        </Dialog>
      )}
      {dialog === "remove" && (
        <Dialog title="Remove your address?" onClose={close}>
          <Form
            submit="Remove it"
            tone="danger"
            action={({ password = "" }) => change(mail.removeAddress(password))}
          >
            <p>You will get no digest, and cannot reset a forgotten password by e-mail.</p>
            <Input label="Your password" name="password" {...OLD_PASSWORD} />
          </Form>
        </Dialog>
      )}
    </>
  );
}
