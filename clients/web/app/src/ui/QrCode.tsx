import { useLoaded } from "./useLoaded";

/** Always black on white, with the quiet zone that scanners need. */
export function QrCode({ text }: { text: string }) {
  const { value: code } = useLoaded(text, async () =>
    (await import("uqr")).encode(text, { border: 4, ecc: "M" }),
  );
  if (!code) return <div class="qr" />;
  const dots = code.data.flatMap((row, y) => row.map((on, x) => (on ? `M${x} ${y}h1v1h-1z` : "")));
  return (
    <svg
      class="qr"
      viewBox={`0 0 ${code.size} ${code.size}`}
      role="img"
      aria-label="QR code of the link"
    >
      <path d={dots.join("")} />
    </svg>
  );
}
