export const NEW_PASSWORD = {
  type: "password",
  autocomplete: "new-password",
  help: "At least 8 characters. A few unrelated words make a good one.",
  minLength: 8,
  required: true,
} as const;

export const OLD_PASSWORD = {
  type: "password",
  autocomplete: "current-password",
  required: true,
} as const;
