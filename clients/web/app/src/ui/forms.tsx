import type { ComponentChildren } from "preact";
import { useId, useState } from "preact/hooks";
import { classes } from "./classes";
import { describeError } from "./errors";
import { findFault } from "./fieldFaults";
import { LIMITS } from "./limits";
import { offline } from "./waiting";

interface FormProps {
  submit: string;
  /** Receives the form's values by name. If it returns a string, the form shows it. */
  action(fields: Record<string, string | undefined>): Promise<unknown>;
  tone?: "primary" | "danger" | "plain";
  children?: ComponentChildren;
}

/** A form that checks its fields, runs one action at a time, and shows why it waits or failed. */
export function Form({ submit, action, tone = "primary", children }: FormProps) {
  const [state, setState] = useState<{ busy?: boolean; error?: string; done?: string }>({});
  async function run(form: HTMLFormElement) {
    if (state.busy) return;
    const fault = findFault(form);
    if (fault) return setState({ error: fault });
    setState({ busy: true });
    try {
      const done = await action(Object.fromEntries(new FormData(form)) as Record<string, string>);
      setState(typeof done === "string" ? { done } : {});
      if (typeof done === "string") form.reset();
    } catch (error) {
      setState({ error: describeError(error) });
    }
  }
  return (
    <form
      class="stack form"
      noValidate
      onSubmit={(event) => {
        event.preventDefault();
        run(event.currentTarget);
      }}
    >
      {children}
      <div class="stack form-foot">
        <ErrorNote text={state.error} />
        {state.done && (
          <p class="note good" role="status">
            {state.done}
          </p>
        )}
        {state.busy && offline.value && (
          <p class="note gold" role="status">
            Waiting for the connection. This will be sent as soon as it is back.
          </p>
        )}
        <button type="submit" class={classes("button", tone)} aria-busy={state.busy}>
          {submit}
        </button>
      </div>
    </form>
  );
}

function ErrorNote({ text }: { text: string | undefined }) {
  return text ? (
    <p class="note bad" role="alert">
      {text}
    </p>
  ) : null;
}

interface FieldProps {
  label: string;
  help?: string;
  children(control: { id: string; class: string; "aria-describedby"?: string }): ComponentChildren;
}

function Field({ label, help, children }: FieldProps) {
  const id = useId();
  return (
    <div class="field">
      <label for={id}>{label}</label>
      {children({ id, class: "input", "aria-describedby": help && `${id}-help` })}
      {help && (
        <span class="help" id={`${id}-help`}>
          {help}
        </span>
      )}
    </div>
  );
}

interface InputProps {
  label: string;
  help?: string;
  name?: string;
  type?: "text" | "password" | "number";
  value?: string | number;
  defaultValue?: string;
  placeholder?: string;
  autocomplete?: string;
  inputMode?: "email";
  required?: boolean;
  min?: number;
  max?: number;
  minLength?: number;
  /** `Form` checks it. The attribute of this name would cut off a paste without a word. */
  maxLength?: number;
  onInput?(text: string): void;
}

export function Input({ label, help, onInput, type = "text", maxLength, ...rest }: InputProps) {
  return (
    <Field label={label} help={help}>
      {(control) => (
        <input
          {...control}
          {...rest}
          type={type as "text"}
          data-label={label}
          data-max-length={maxLength ?? (type === "password" ? LIMITS.password : LIMITS.text)}
          autocapitalize="off"
          onInput={(event) => onInput?.(event.currentTarget.value)}
        />
      )}
    </Field>
  );
}

interface PickProps<T> {
  label: string;
  help?: string;
  value: T;
  options: readonly (readonly [value: T, label: string, detail?: string])[];
  onChange(value: T): void;
}

export function Select<T>({ label, help, value, options, onChange }: PickProps<T>) {
  return (
    <Field label={label} help={help}>
      {(control) => (
        <select
          {...control}
          onChange={(event) => onChange(options[event.currentTarget.selectedIndex]?.[0] as T)}
        >
          {options.map(([each, text]) => (
            <option key={text} selected={each === value}>
              {text}
            </option>
          ))}
        </select>
      )}
    </Field>
  );
}

/** Radio buttons that look like a row of buttons. */
export function Choices<T>({ label, help, value, options, onChange }: PickProps<T>) {
  const name = useId();
  return (
    <fieldset class="field">
      <legend>{label}</legend>
      <div class="choices">
        {options.map(([each, text, detail]) => (
          <label class="choice" key={text}>
            <input
              type="radio"
              name={name}
              checked={each === value}
              onChange={() => onChange(each)}
            />
            <span>{text}</span>
            {detail && <small class="help">{detail}</small>}
          </label>
        ))}
      </div>
      {help && <span class="help">{help}</span>}
    </fieldset>
  );
}

interface CheckProps {
  label: string;
  help?: string;
  checked: boolean;
  disabled?: boolean;
  onChange(checked: boolean): void;
}

export function Check({ label, help, checked, disabled, onChange }: CheckProps) {
  return (
    <label class="check">
      <input
        type="checkbox"
        checked={checked}
        disabled={disabled}
        onChange={(event) => onChange(event.currentTarget.checked)}
      />
      <span>
        {label} {help && <span class="help">{help}</span>}
      </span>
    </label>
  );
}
