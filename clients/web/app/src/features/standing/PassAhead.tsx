import { useEffect, useRef, useState } from "preact/hooks";
import type { Table } from "wyrmhall-client";
import { isSlow } from "../../catalog/clocks";
import type { GameTable, PagePass, StandingPass, View } from "../../table/contract";
import { Check } from "../../ui/forms";
import { attempt } from "../../ui/toasts";
import { AnswerAhead } from "./AnswerAhead";
import { useStanding } from "./useStanding";

/** A human-like delay, so that opponents cannot tell that the pass was chosen in advance. */
const PASS_WAIT_MS = [900, 3000] as const;

interface Props {
  table: Table;
  game: GameTable;
  view: View;
  play(move: object): void;
}

/** The status bar's way to answer ahead: all answers in a game over days, or else the game's pass. */
export function PassAhead(props: Props) {
  const { table, game, view } = props;
  const { pass } = game;
  if (isSlow(table.state.public.clocks)) {
    return <AnswerAhead class="pass-ahead" {...{ table, game, view }} />;
  }
  if (!pass) return null;
  return (
    <div class="pass-ahead">
      {"find" in pass ? (
        <PagePassBox {...props} pass={pass} />
      ) : (
        <StandingPassBox {...props} pass={pass} />
      )}
    </div>
  );
}

function StandingPassBox({ pass, view, table }: Props & { pass: StandingPass }) {
  const left = pass.question in useStanding(table);
  const [sending, setSending] = useState<{ checked: boolean }>();
  const checked = sending?.checked ?? left;
  function change(checked: boolean) {
    const sent = { checked };
    setSending(sent);
    const done = () => setSending((latest) => (latest === sent ? undefined : latest));
    attempt(table.setStanding({ [pass.question]: checked ? pass.answer : null }).finally(done));
  }
  const disabled = !checked && !pass.offered(view);
  return <Check label={pass.label} checked={checked} disabled={disabled} onChange={change} />;
}

function PagePassBox({ pass, view, play }: Props & { pass: PagePass }) {
  const [chosen, setChosen] = useState(false);
  const latest = useRef(view);
  latest.current = view;
  useEffect(() => {
    if (!chosen || !pass.find(view)) return;
    const [least, most] = PASS_WAIT_MS;
    const send = () => {
      const move = pass.find(latest.current);
      if (move) play(move);
    };
    const timer = setTimeout(send, least + Math.random() * (most - least));
    return () => clearTimeout(timer);
  }, [chosen, view.decision]);
  return <Check label={pass.label} checked={chosen} onChange={setChosen} />;
}
