import { me, server } from "../../session/client";
import { lazy } from "../../ui/lazy";
import { Section } from "../../ui/Section";

const OwnAddress = lazy(async () => (await import("./OwnAddress")).OwnAddress);

export function MailSettings() {
  if (!me.value?.registered || !server.value?.features.includes("mail")) return null;
  return (
    <Section title="E-mail">
      <OwnAddress />
    </Section>
  );
}
