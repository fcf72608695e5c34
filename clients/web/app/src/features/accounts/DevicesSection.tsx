import { useState } from "preact/hooks";
import { client } from "../../session/client";
import { Copyable } from "../../ui/Copyable";
import { Form } from "../../ui/forms";
import { Section } from "../../ui/Section";
import { duration } from "../../ui/words";
import { RedeemForm } from "./SignIn";

export function DevicesSection() {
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
