/** Where the links in e-mail lead. Scanners open links too, so only a button changes anything. */

import type { ComponentChildren } from "preact";
import { useEffect, useState } from "preact/hooks";
import { checkMailLink, confirmEmail, resetPassword, unsubscribe } from "wyrmhall-client";
import { rememberIfGuest } from "../../session/carrying";
import { readStored, writeStored } from "../../session/storage";
import { Form, Input } from "../../ui/forms";
import { hallLogo, hallName } from "../../ui/hall";
import { Pending } from "../../ui/Pending";
import { NEW_PASSWORD } from "../../ui/passwordFields";
import { useLoaded } from "../../ui/useLoaded";
import { useTitle } from "../../ui/useTitle";
import { ResetLinkForm } from "./ForgotPassword";

type Props = { token: string };

const hall = location.origin;
const readToken = () => new URLSearchParams(location.search).get("token") ?? location.hash.slice(1);
const useLink = (token: string) => useLoaded(token, () => checkMailLink(hall, token));

const ACTIONS = new Map([
  ["confirm", Confirm],
  ["reset", Reset],
  ["unsubscribe", Unsubscribe],
]);

export default function MailPage({ action }: { action: string }) {
  const [token, setToken] = useState(readToken);
  // A second link that is pasted into this tab differs only after the #, and so loads no page.
  useEffect(() => {
    const follow = () => setToken(readToken());
    addEventListener("hashchange", follow);
    return () => removeEventListener("hashchange", follow);
  }, []);
  const Action = token ? ACTIONS.get(action) : undefined;
  return (
    <>
      <header class="site-header">
        <a class="brand" href="/" target="_self">
          <img src={hallLogo} alt="" width={32} height={32} />
          <span dir="auto">{hallName}</span>
        </a>
      </header>
      <main class="page narrow">
        {Action ? (
          <Action key={token} token={token} />
        ) : (
          <Step title="This link is incomplete">
            <p>Copy all of it from the message, and try again.</p>
          </Step>
        )}
      </main>
    </>
  );
}

function Step({ title, children }: { title: string; children: ComponentChildren }) {
  useTitle(title);
  return (
    <>
      <h1 aria-live="polite">{title}</h1>
      <div class="panel stack" style={{ overflowWrap: "anywhere" }}>
        {children}
      </div>
    </>
  );
}

/** This page has no session, so the hall is loaded afresh. */
function Onward({ to = "/", children = "Go to the hall" }) {
  return (
    <a class="button primary" href={to} target="_self">
      {children}
    </a>
  );
}

function Confirm({ token }: Props) {
  const { value: link, error } = useLink(token);
  const [done, setDone] = useState(false);
  if (!link)
    return (
      <Step title="Confirm your address">
        <Pending error={error} />
        {error && <Onward to="/account">Go to your account</Onward>}
      </Step>
    );
  const address = <strong>{link.address}</strong>;
  return done ? (
    <Step title="Your address is confirmed">
      <p>Links to reset your password, and your digest if it is on, now go to {address}.</p>
      <Onward />
    </Step>
  ) : (
    <Step title="Confirm your address">
      <Form submit="Confirm" action={() => confirmEmail(hall, token).then(() => setDone(true))}>
        <p>
          Is {address} the address of <bdi>{link.user.name}</bdi>, and is that you? If not, just
          close this page.
        </p>
      </Form>
    </Step>
  );
}

function Reset({ token }: Props) {
  const { value: link, error } = useLink(token);
  const [done, setDone] = useState(false);

  async function reset({ password = "" }) {
    const fresh = await resetPassword(hall, token, password);
    await rememberIfGuest(readStored<string>("token"));
    writeStored("token", fresh.token);
    setDone(true);
  }

  if (!link)
    return (
      <Step title="Reset your password">
        <Pending error={error} />
        {error && <ResetLinkForm />}
      </Step>
    );
  return done ? (
    <Step title="Your password is changed">
      <p>
        You are signed in as <bdi>{link.user.name}</bdi>. Your other devices and your bots are
        signed out.
      </p>
      <Onward />
    </Step>
  ) : (
    <Step title="Reset your password">
      <Form submit="Set the password" action={reset}>
        <p>
          Choose a new password for <bdi>{link.user.name}</bdi>.
        </p>
        {/* It tells a password manager which entry to change. */}
        <input hidden readOnly autocomplete="username" value={link.user.name} />
        <Input label="New password" name="password" {...NEW_PASSWORD} />
      </Form>
    </Step>
  );
}

function Unsubscribe({ token }: Props) {
  const [done, setDone] = useState(false);
  return done ? (
    <Step title="The digest is off">
      <p>You can turn it on again on your account page.</p>
      <Onward />
    </Step>
  ) : (
    <Step title="Stop the digest?">
      <Form submit="Unsubscribe" action={() => unsubscribe(hall, token).then(() => setDone(true))}>
        <p>
          The hall will no longer e-mail you about turns and invitations. You can still reset your
          password by e-mail.
        </p>
      </Form>
    </Step>
  );
}
