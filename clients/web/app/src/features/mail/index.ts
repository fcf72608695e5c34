export function MailSettings() {
  return null;
}
