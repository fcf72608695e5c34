import type { Fault } from "./messages";

export function FaultNote({ fault, tone }: { fault: Fault; tone: "bad" | "gold" }) {
  return (
    <div class={`note dev-fault ${tone}`} role="alert">
      {fault.file && (
        <b>
          {fault.file}, line {fault.line}
        </b>
      )}
      <p>{fault.message}</p>
      {fault.source && <pre>{fault.source}</pre>}
      {fault.trace && (
        <details>
          <summary>Traceback</summary>
          <pre>{fault.trace}</pre>
        </details>
      )}
    </div>
  );
}
