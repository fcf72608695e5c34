import type { Mastery, MasteryPart } from "wyrmhall-client";
import { Section } from "../../../ui/Section";
import { Meter } from "../marks";

const PARTS: Record<MasteryPart["id"], string> = {
  species: "Species hatched",
  growth: "Training points earned",
  sites: "Sites visited",
  secrets: "Pieces of the secret",
  wins: "Battles won",
};

export function OwnMastery({ mastery }: { mastery: Mastery }) {
  const { points, title, next_title, next_at, parts } = mastery;
  return (
    <Section title="Your mastery">
      <p class="row spread mastery-title">
        <span>{title}</span> <span>{points}</span>
      </p>
      {next_at !== undefined && (
        <div>
          <Meter value={points} of={next_at} />
          <p class="help">
            {next_at - points} more to become {next_title}
          </p>
        </div>
      )}
      <table class="grid-table">
        <thead>
          <tr>
            <th>For</th>
            <th class="number">So far</th>
            <th class="number">Mastery</th>
          </tr>
        </thead>
        <tbody>
          {parts.map((part) => (
            <tr key={part.id}>
              <td>{PARTS[part.id]}</td>
              <td class="number">{part.count}</td>
              <td class="number">{part.points}</td>
            </tr>
          ))}
        </tbody>
      </table>
    </Section>
  );
}
