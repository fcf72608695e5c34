import type { Eyrie } from "wyrmhall-client";
import { EyrieFrame } from "../EyrieFrame";
import { ownEyrie } from "../state";
import { useDraft } from "../useDraft";
import { Artifacts } from "./Artifacts";
import { Battles } from "./Battles";
import { LineUp } from "./LineUp";
import "./team.css";

function Team({ eyrie }: { eyrie: Eyrie }) {
  const stored = { dragons: eyrie.team, artifact: eyrie.artifact };
  const {
    value: team,
    change,
    busy,
  } = useDraft(stored, ({ dragons, artifact }) => ownEyrie().setTeam(dragons, artifact));
  return (
    <div class="team-page" aria-busy={busy}>
      <LineUp
        eyrie={eyrie}
        ids={team.dragons}
        onChange={(dragons) => change({ ...team, dragons })}
      />
      <Battles eyrie={eyrie} />
      <Artifacts
        artifacts={eyrie.artifacts}
        chosen={team.artifact}
        onChange={(artifact) => change({ ...team, artifact })}
      />
    </div>
  );
}

export default function TeamPage() {
  return (
    <EyrieFrame tab="team" title="Your team">
      {(eyrie) => <Team eyrie={eyrie} />}
    </EyrieFrame>
  );
}
