import { connect } from "../../session/client";
import { coverOf } from "../../ui/covers";
import { Form, Input } from "../../ui/forms";
import { TYPED_NAME_LENGTH } from "../../ui/nameFields";
import { useTitle } from "../../ui/useTitle";
import { Section } from "./Section";
import { RedeemForm, SignIn } from "./SignIn";

async function submitPassCode({ name, pass }: Record<string, string | undefined>) {
  await connect(name?.trim() || undefined, pass).catch((error) => {
    const wrong = error instanceof Error && error.message.includes("pass_code");
    throw wrong ? new Error("That is not the pass code.") : error;
  });
}

/** Asks a newcomer for the pass code of an invite-only hall, in place of any page. */
export function PassCodeGate() {
  useTitle("By invitation");
  return (
    <div class="page narrow">
      <div class="stack centered">
        <img class="arch" src={coverOf("other")} alt="" />
        <h1>This hall is by invitation</h1>
      </div>
      <Section title="First visit">
        <Form submit="Enter" action={submitPassCode}>
          <Input label="Pass code" name="pass" help="Whoever runs the hall has it." required />
          <Input
            label="Your name"
            name="name"
            autocomplete="nickname"
            maxLength={TYPED_NAME_LENGTH}
          />
        </Form>
      </Section>
      <SignIn />
      <Section title="Another device">
        <RedeemForm />
      </Section>
    </div>
  );
}
