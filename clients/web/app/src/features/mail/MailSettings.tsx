import { me, server } from "../../session/client";
import { Pending } from "../../ui/Pending";
import { Section } from "../../ui/Section";
import { useLoaded } from "../../ui/useLoaded";

export function MailSettings() {
  const offered = me.value?.registered && server.value?.features.includes("mail");
  return offered ? <EmailSection /> : null;
}

function EmailSection() {
  const { value, error } = useLoaded("code", () => import("./OwnAddress"));
  return (
    <Section title="E-mail">{value ? <value.OwnAddress /> : <Pending error={error} />}</Section>
  );
}
