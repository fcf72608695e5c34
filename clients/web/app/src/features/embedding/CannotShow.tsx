import { useEffect } from "preact/hooks";
import { refused } from "wyrmhall-client";
import { ErrorPage } from "../../ui/ErrorPage";
import { describeError } from "../../ui/errors";
import { tell } from "./parent";

/** Tells both the visitor and the parent why the hall has refused to show something. */
export function CannotShow({ refusal }: { refusal: Error }) {
  useEffect(() => tell({ type: "error", message: refusal.message }), [refusal]);
  const closed = refused(refusal, "unauthorized");
  const text = closed ? "Only this hall’s members can watch." : describeError(refusal);
  return <ErrorPage title="This cannot be shown" text={text} />;
}
