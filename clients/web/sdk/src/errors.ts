import type { ErrorReply } from "./generated/protocol.js";

export type ErrorCode = ErrorReply["code"];

/** The base of every error that the SDK throws. */
export class WyrmhallError extends Error {
  override name = "WyrmhallError";
}

/** The server refused a request. After `unavailable` it may still have taken effect. */
export class Refusal extends WyrmhallError {
  override name = "Refusal";

  constructor(
    readonly code: ErrorCode,
    message: string,
  ) {
    super(message);
  }
}

/** The server was out of reach, or the link broke during a request that is unsafe to resend. */
export class ConnectionLost extends WyrmhallError {
  override name = "ConnectionLost";
}

/** The client has stopped for good: 1000 is `close()`, 4001 a revoked token, 4003 a ban. */
export class Closed extends WyrmhallError {
  override name = "Closed";

  constructor(
    readonly closeCode: number,
    message: string,
  ) {
    super(message);
  }
}

export function refused(error: unknown, ...codes: ErrorCode[]): error is Refusal {
  return error instanceof Refusal && codes.includes(error.code);
}
