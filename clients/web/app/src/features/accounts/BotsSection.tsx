import { useState } from "preact/hooks";
import type { User } from "wyrmhall-client";
import { client } from "../../session/client";
import { Copyable } from "../../ui/Copyable";
import { Form, Input } from "../../ui/forms";
import { TYPED_NAME_LENGTH } from "../../ui/nameFields";
import { Pending } from "../../ui/Pending";
import { RequestButton } from "../../ui/RequestButton";
import { Section } from "../../ui/Section";
import { useLoaded } from "../../ui/useLoaded";

export function BotsSection() {
  const [changes, setChanges] = useState(0);
  const [made, setMade] = useState<{ user: User; token: string }>();
  const { value, error } = useLoaded(String(changes), () => client.listBots());
  async function revoke(name: string) {
    await client.revokeBot(name);
    setMade(undefined);
    setChanges(changes + 1);
  }
  return (
    <Section title="Your bots">
      <p class="muted small">
        A token lets a program of yours play under its own name, marked as a bot.
      </p>
      {!value && <Pending error={error} />}
      {value?.map(({ id, name }) => (
        <div class="row spread" key={id}>
          <a href={`/u/${id}`}>{name}</a>
          <RequestButton
            class="small danger"
            aria-label={`Revoke ${name}`}
            action={() => revoke(name)}
          >
            Revoke
          </RequestButton>
        </div>
      ))}
      {made && <Copyable label={`Token of ${made.user.name}, shown only now`} text={made.token} />}
      <Form
        submit="Make a token"
        tone="plain"
        action={async ({ name = "" }) => {
          setMade(await client.botToken(name));
          setChanges(changes + 1);
        }}
      >
        <Input label="The bot’s name" name="name" maxLength={TYPED_NAME_LENGTH} required />
      </Form>
    </Section>
  );
}
