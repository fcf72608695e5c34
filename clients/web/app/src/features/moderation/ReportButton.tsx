export function ReportButton(_: { user: { id: string; name: string }; table?: string }) {
  return null;
}
