import { useEffect, useState } from "preact/hooks";
import type { Table } from "wyrmhall-client";

/** The standing answers that this seat has left. */
export function useStanding(table: Table): Table["standing"] {
  const [answers, setAnswers] = useState(table.standing);
  useEffect(() => {
    setAnswers(table.standing);
    return table.on("standing", setAnswers);
  }, [table]);
  return answers;
}
