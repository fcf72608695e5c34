import { Refusal } from "./errors.js";
import type * as wire from "./generated/protocol.js";

/** Yields each whole line, and returns what follows the last. */
export async function* linesOf({ body }: Response): AsyncGenerator<string, string> {
  if (!body) return "";
  const reader = body.pipeThrough(new TextDecoderStream()).getReader();
  let unfinished = "";
  try {
    for (let chunk = await reader.read(); !chunk.done; chunk = await reader.read()) {
      const lines = (unfinished + chunk.value).split("\n");
      unfinished = lines.pop() ?? "";
      yield* lines;
    }
    return unfinished;
  } finally {
    await reader.cancel().catch(() => {});
  }
}

export async function accepted(response: Response): Promise<Response> {
  if (response.ok) return response;
  // The body may be a proxy's error page, with no error code.
  const problem: Partial<wire.Problem> | null = await response.json().catch(() => null);
  throw new Refusal(problem?.code ?? "unavailable", problem?.message ?? `HTTP ${response.status}`);
}
