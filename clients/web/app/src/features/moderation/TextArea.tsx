import { useId } from "preact/hooks";

interface Props {
  label: string;
  name: string;
  maxLength: number;
  required: boolean;
}

export function TextArea({ label, maxLength, ...control }: Props) {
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
      />
    </div>
  );
}
