import { useId } from "preact/hooks";

interface Props {
  label: string;
  name?: string;
  value?: string;
  maxLength: number;
  required?: boolean;
  onInput?(text: string): void;
}

export function TextArea({ label, maxLength, onInput, ...control }: Props) {
  const id = useId();
  return (
    <div class="field">
      <label for={id}>
        {label} {!control.required && <span class="help">(optional)</span>}
      </label>
      <textarea
        id={id}
        class="input"
        rows={3}
        dir="auto"
        data-label={label}
        data-max-length={maxLength}
        {...control}
        onInput={(event) => onInput?.(event.currentTarget.value)}
      />
    </div>
  );
}
