import type { ComponentChildren } from "preact";
import { useTitle } from "../router";
import { enter, signIn } from "../session";
import { coverOf } from "../ui/covers";
import { Form, Input } from "../ui/forms";

export function Section({ title, children }: { title: string; children: ComponentChildren }) {
  return (
    <section class="panel stack" aria-label={title}>
      <h2>{title}</h2>
      {children}
    </section>
  );
}

export function SignIn() {
  return (
    <Section title="Sign in">
      <Form submit="Sign in" action={({ name = "", password = "" }) => signIn({ name, password })}>
        <Input label="Name" name="name" autocomplete="username" maxLength={32} required />
        <Input
          label="Password"
          name="password"
          type="password"
          autocomplete="current-password"
          required
        />
      </Form>
    </Section>
  );
}

export function RedeemForm() {
  return (
    <Form
      submit="Use the code"
      tone="plain"
      action={({ code = "" }) => signIn({ code: code.trim() })}
    >
      <Input
        label="Code from your other device"
        name="code"
        autocomplete="one-time-code"
        required
      />
    </Form>
  );
}

async function knock({ name, pass }: Record<string, string | undefined>) {
  await enter(name?.trim() || undefined, pass).catch((error) => {
    const wrong = error instanceof Error && error.message.includes("pass_code");
    throw wrong ? new Error("That is not the pass code.") : error;
  });
}

/** All that a stranger sees of a hall that is open by invitation. */
export function Gate() {
  useTitle("By invitation");
  return (
    <div class="page narrow">
      <div class="stack centered">
        <img class="arch" src={coverOf("other")} alt="" />
        <h1>This hall is by invitation</h1>
      </div>
      <Section title="First visit">
        <Form submit="Enter" action={knock}>
          <Input label="Pass code" name="pass" help="Whoever runs the hall has it." required />
          <Input label="Your name" name="name" autocomplete="nickname" maxLength={32} />
        </Form>
      </Section>
      <SignIn />
      <Section title="Another device">
        <RedeemForm />
      </Section>
    </div>
  );
}
