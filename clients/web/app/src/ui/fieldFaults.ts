/** Checks a form's fields against their limits, and says what is wrong in their own terms. */

type Control = HTMLInputElement | HTMLTextAreaElement;

const figure = (value: string | number) => Number(value).toLocaleString("en");

/** As the server counts: what a keyboard or a paste adds unseen does not make a text longer. */
function visibleLength(text: string): number {
  const seen = text.replace(/\p{Default_Ignorable_Code_Point}/gu, "").replace(/\s+/g, " ");
  return [...seen.trim().normalize()].length;
}

function numberFault({ value, min, max, validity }: HTMLInputElement): string | undefined {
  const number = Number(value);
  const outside = (min && number < Number(min)) || (max && number > Number(max));
  if (!validity.badInput && (!value || (Number.isSafeInteger(number) && !outside))) return;
  if (min && max) return `must be a whole number from ${figure(min)} to ${figure(max)}`;
  if (min) return `must be a whole number, ${figure(min)} or more`;
  return max ? `must be a whole number, ${figure(max)} or less` : "must be a whole number";
}

function textFault({ type, value, minLength, dataset }: Control): string | undefined {
  const length = type === "password" ? [...value.normalize()].length : visibleLength(value);
  const most = Number(dataset.maxLength);
  if (length > most)
    return `can have at most ${figure(most)} characters, and has ${figure(length)}`;
  if (value && length < minLength)
    return `needs at least ${minLength} characters, and has ${length}`;
}

function faultOf(control: Control): string | undefined {
  const fault =
    control.type === "number" ? numberFault(control as HTMLInputElement) : textFault(control);
  const blank = !(control.type === "password" ? control.value : control.value.trim());
  return fault ?? (control.required && blank ? "needs to be filled in" : undefined);
}

/** Mark and focus the first field that breaks a limit, and return the reason. */
export function findFault(form: HTMLFormElement): string | undefined {
  const controls = [...form.querySelectorAll<Control>("[data-label]")];
  for (const control of controls) control.removeAttribute("aria-invalid");
  for (const control of controls) {
    const fault = faultOf(control);
    if (!fault) continue;
    control.setAttribute("aria-invalid", "true");
    control.closest("details")?.setAttribute("open", "");
    control.focus();
    return `“${control.dataset.label}” ${fault}.`;
  }
}
