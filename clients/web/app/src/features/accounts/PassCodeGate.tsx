import { connect } from "../../session/client";
import { coverOf } from "../../ui/covers";
import { Form, Input } from "../../ui/forms";
import { TYPED_NAME_LENGTH } from "../../ui/nameFields";
import { Section } from "../../ui/Section";
import { useTitle } from "../../ui/useTitle";
import { RedeemForm, SignIn } from "./SignIn";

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
        <Form submit="Enter" action={({ name, pass }) => connect(name?.trim() || undefined, pass)}>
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
